import { calls } from './contract.js';
import { DocumentService } from './gen/scanvend/document/v1/document_pb.js';

export * from './gen/scanvend/document/v1/document_pb.js';

export const Documents = calls('document', DocumentService);
