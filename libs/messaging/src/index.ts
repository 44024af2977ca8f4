export { Bus, CallFailed, type CallOptions } from './bus.js';
export { connectBus, type ConnectedBus } from './connect-bus.js';
export { Database } from './database/database.js';
export type { Alert, Sql, Transaction } from './database/transaction.js';
export { OnCall, OnEvent, OnSignal, OnStoreCall } from './handlers.js';
export { DatabaseModule, MessagingModule } from './messaging.module.js';
export { Link } from './nats/link.js';
export type { StoreCaller } from './nats/store-subjects.js';
export { NatsTransport } from './transport.js';
