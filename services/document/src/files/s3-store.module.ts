import { Global, Module } from '@nestjs/common';
import { DocumentSettings } from '../config.js';
import { FileStore } from './file-store.js';

/** The S3 client is large, so only a service that uses it loads it. */
async function openStore(settings: DocumentSettings): Promise<FileStore> {
  const { S3Store } = await import('./s3-store.js');
  return new S3Store(settings);
}

@Global()
@Module({
  providers: [{ provide: FileStore, inject: [DocumentSettings], useFactory: openStore }],
  exports: [FileStore],
})
export class S3StoreModule {}
