import { Module } from '@nestjs/common';
import { AttemptConversion } from './conversion/attempt-conversion.js';
import { CheckSandbox } from './conversion/check-sandbox.js';
import { ConvertDocuments } from './conversion/convert-documents.js';
import { CompleteUpload } from './documents/complete-upload.js';
import { GetDocument } from './documents/get-document.js';
import { StartUpload } from './documents/start-upload.js';
import { Scratch } from './files/scratch.js';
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
import { RemoveStrays } from './retention/remove-strays.js';

@Module({
  controllers: [
    StartUpload,
    CompleteUpload,
    GetDocument,
    ComposePrintFile,
    CutPrintFile,
    SignDownload,
    PreviewPages,
    HoldPrintFile,
    EndHold,
    DeleteFiles,
  ],
  providers: [
    Scratch,
    ConvertDocuments,
    AttemptConversion,
    CheckSandbox,
    PdfDesk,
    FreezePrintFile,
    ExpireDocuments,
    EraseFiles,
    PruneRecords,
    RemoveStrays,
  ],
})
export class DocumentModule {}
