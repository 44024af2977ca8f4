import { Controller } from '@nestjs/common';
import {
  type Answer,
  Catalog,
  type GetStoreRequest,
  type GetStoreResponse,
  type GetTenantRequest,
  type GetTenantResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { unknown } from '../record.rules.js';
import { Store, Tenant } from './network.entities.js';

@Controller()
export class FindNetwork {
  constructor(private readonly database: Database) {}

  @OnCall(Catalog.getTenant)
  async getTenant({ tenantId }: GetTenantRequest): Promise<Answer<GetTenantResponse>> {
    const tenant = await this.database.manager.findOneBy(Tenant, { id: tenantId });
    return tenant ? { name: tenant.name } : unknown('tenant', tenantId);
  }

  @OnCall(Catalog.getStore)
  async getStore({ storeId }: GetStoreRequest): Promise<Answer<GetStoreResponse>> {
    const store = await this.database.manager.findOneBy(Store, { id: storeId });
    return store ? { tenantId: store.tenantId, name: store.name } : unknown('store', storeId);
  }
}
