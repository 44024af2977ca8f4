export * from './contract.js';
export * from './fields.js';
export * from './paging.js';
export * from './refusal.js';
export * from './service-names.js';
export * from './gen/scanvend/common/v1/common_pb.js';
export { RefusalKind, ReplySchema } from './gen/scanvend/messaging/v1/messaging_pb.js';

export * from './bills.js';
export * from './boards.js';
export * from './catalog.js';
export * from './document.js';
export * from './fulfilment.js';
export * from './operations.js';
export * from './order.js';
export * from './payment.js';
export * from './printing.js';
export * from './settlement.js';
export * from './staff.js';
