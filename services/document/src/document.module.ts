import { Module } from '@nestjs/common';
import { ThrottlerModule } from '@nestjs/throttler';
import { rateLimit } from '#libs/http';
import { DocumentSettings } from './config.js';
import { AttemptConversion } from './conversion/attempt-conversion.js';
import { CheckSandbox } from './conversion/check-sandbox.js';
import { ConvertDocuments } from './conversion/convert-documents.js';
import { CompleteUpload } from './documents/complete-upload.js';
import { GetDocument } from './documents/get-document.js';
import { StartUpload } from './documents/start-upload.js';
import { FileStore } from './files/file-store.js';
import { FolderStore } from './files/folder-store.js';
import { ReceiveUpload } from './files/receive-upload.js';
import { Scratch } from './files/scratch.js';
import { ServeDownload } from './files/serve-download.js';
import { UrlSigner } from './files/url-signer.js';
import { PdfDesk } from './pdf/pdf-desk.js';
import { PreviewPages } from './previews/preview-pages.js';
import { ComposePrintFile } from './print-files/compose-print-file.js';
import { CutPrintFile } from './print-files/cut-print-file.js';
import { FreezePrintFile } from './print-files/freeze-print-file.js';
import { SignDownload } from './print-files/sign-download.js';
import { DeleteFiles } from './retention/delete-files.js';
import { EndHold } from './retention/end-hold.js';
import { EraseFiles } from './retention/erase-files.js';
import { ExpireDocuments } from './retention/expire-documents.js';
import { HoldPrintFile } from './retention/hold-print-file.js';
import { PruneRecords } from './retention/prune-records.js';

@Module({
  imports: [
    ThrottlerModule.forRootAsync({
      imports: [],
      inject: [DocumentSettings],
      useFactory: (settings: DocumentSettings) => rateLimit(settings.rateLimitPerMinute),
    }),
  ],
  controllers: [
    StartUpload,
    ReceiveUpload,
    CompleteUpload,
    GetDocument,
    ComposePrintFile,
    CutPrintFile,
    SignDownload,
    PreviewPages,
    ServeDownload,
    HoldPrintFile,
    EndHold,
    DeleteFiles,
  ],
  providers: [
    FolderStore,
    { provide: FileStore, useExisting: FolderStore },
    UrlSigner,
    Scratch,
    ConvertDocuments,
    AttemptConversion,
    CheckSandbox,
    PdfDesk,
    FreezePrintFile,
    ExpireDocuments,
    EraseFiles,
    PruneRecords,
  ],
})
export class DocumentModule {}
