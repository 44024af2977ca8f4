import { StatefulSettings } from '#libs/runtime';
import type { ServiceDefinition } from '#libs/service';
import { CatalogModule } from './catalog.module.js';
import { MachineRecord } from './machines/machine.entity.js';
import { Catalog1798200000001 } from './migrations/1798200000001-catalog.js';
import { Reseller, SharePlan, Store, Tenant } from './network/network.entities.js';

export const catalog: ServiceDefinition = {
  name: 'catalog',
  module: CatalogModule,
  settings: StatefulSettings,
  schema: {
    entities: [Tenant, Reseller, SharePlan, Store, MachineRecord],
    migrations: [Catalog1798200000001],
  },
};
