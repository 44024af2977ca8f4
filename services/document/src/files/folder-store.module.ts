import { Global, Module } from '@nestjs/common';
import { ThrottlerModule } from '@nestjs/throttler';
import { rateLimit } from '#libs/http';
import { DocumentSettings } from '../config.js';
import { FileStore } from './file-store.js';
import { FolderStore } from './folder-store.js';
import { ReceiveUpload } from './receive-upload.js';
import { ServeDownload } from './serve-download.js';
import { UrlSigner } from './url-signer.js';

/** A folder cannot answer signed URLs by itself, so this store comes with routes. */
@Global()
@Module({
  imports: [
    ThrottlerModule.forRootAsync({
      imports: [],
      inject: [DocumentSettings],
      useFactory: (settings: DocumentSettings) => rateLimit(settings.rateLimitPerMinute),
    }),
  ],
  controllers: [ReceiveUpload, ServeDownload],
  providers: [FolderStore, { provide: FileStore, useExisting: FolderStore }, UrlSigner],
  exports: [FileStore],
})
export class FolderStoreModule {}
