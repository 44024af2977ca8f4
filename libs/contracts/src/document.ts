import { calls, event } from './contract.js';
import * as proto from './gen/scanvend/document/v1/document_pb.js';

export * from './gen/scanvend/document/v1/document_pb.js';

export const Documents = calls('document', proto.DocumentService);

export type PrintOrderEnded = proto.PrintOrderEnded;
export const PrintOrderEnded = event('order.print_ended', proto.PrintOrderEndedSchema, [
  'document',
]);
