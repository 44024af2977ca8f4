import type { ServiceDefinition } from '#libs/service';
import { DocumentSettings } from './config.js';
import { DocumentModule } from './document.module.js';
import { Document } from './documents/document.entity.js';
import { FolderStoreModule } from './files/folder-store.module.js';
import { S3StoreModule } from './files/s3-store.module.js';
import { Documents1798200000001 } from './migrations/1798200000001-documents.js';
import { PrintFile } from './print-files/print-file.entity.js';

export const document: ServiceDefinition = {
  name: 'document',
  module: DocumentModule,
  chooseModules: ({ fileStore }: DocumentSettings) => [
    fileStore === 's3' ? S3StoreModule : FolderStoreModule,
  ],
  settings: DocumentSettings,
  schema: { entities: [Document, PrintFile], migrations: [Documents1798200000001] },
};
