import { calls } from './contract.js';
import { SettlementService } from './gen/scanvend/settlement/v1/settlement_pb.js';

export * from './gen/scanvend/settlement/v1/settlement_pb.js';

export const Settlement = calls('settlement', SettlementService);
