import { calls } from './contract.js';
import { PrintDispatchService } from './gen/scanvend/printing/v1/printing_pb.js';

export * from './gen/scanvend/printing/v1/printing_pb.js';

export const PrintDispatch = calls('print-dispatch', PrintDispatchService);
