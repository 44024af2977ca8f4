import { StatefulSettings } from '#libs/runtime';
import type { ServiceDefinition } from '#libs/service';
import { Earning } from './earnings/earning.entity.js';
import { Earnings1798200000001 } from './migrations/1798200000001-earnings.js';
import { SettlementModule } from './settlement.module.js';

export const settlement: ServiceDefinition = {
  name: 'settlement',
  module: SettlementModule,
  settings: StatefulSettings,
  schema: { entities: [Earning], migrations: [Earnings1798200000001] },
};
