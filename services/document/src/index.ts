import type { ServiceDefinition } from '#libs/service';
import { DocumentSettings } from './config.js';
import { DocumentModule } from './document.module.js';
import { Document } from './documents/document.entity.js';
import { Documents1798200000001 } from './migrations/1798200000001-documents.js';
import { PrintFile } from './print-files/print-file.entity.js';

export const document: ServiceDefinition = {
  name: 'document',
  module: DocumentModule,
  settings: DocumentSettings,
  schema: { entities: [Document, PrintFile], migrations: [Documents1798200000001] },
};
