import { calls } from './contract.js';
import { BillService } from './gen/scanvend/bills/v1/bills_pb.js';

export * from './gen/scanvend/bills/v1/bills_pb.js';

export const Bills = calls('payment', BillService);
