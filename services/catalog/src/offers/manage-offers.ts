import { Controller } from '@nestjs/common';
import {
  type Answer,
  Catalog,
  type ListDefaultOffersRequest,
  type ListDefaultOffersResponse,
  type ReplaceDefaultOffersRequest,
  type ReplaceDefaultOffersResponse,
  type ReplaceMachineOffersRequest,
  type ReplaceMachineOffersResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { lockMachine } from '../machines/machine.queries.js';
import { MACHINE_NOT_FOUND } from '../machines/machine.rules.js';
import { Tenant } from '../network/network.entities.js';
import { lockTenant } from '../network/tenant.queries.js';
import { unknown } from '../record.rules.js';
import { offersOf, replaceOffers } from './offer.queries.js';
import {
  checkDefaultOffers,
  checkOwnOffers,
  invalidOffers,
  PRINTER_HAS_NO_OFFERS,
} from './offer.rules.js';

@Controller()
export class ManageOffers {
  constructor(private readonly database: Database) {}

  @OnCall(Catalog.replaceMachineOffers)
  async replaceOwn(
    request: ReplaceMachineOffersRequest,
  ): Promise<Answer<ReplaceMachineOffersResponse>> {
    const { machineId, offers } = request;
    const refusal = checkOwnOffers(offers);
    if (refusal) return refusal;

    return this.database.transaction(async (tx) => {
      const machine = await lockMachine(tx, machineId);
      if (!machine) return MACHINE_NOT_FOUND;
      if (machine.kind === 'printer') return invalidOffers(PRINTER_HAS_NO_OFFERS);
      return replaceOffers(tx, { tenantId: machine.tenantId, machineId }, offers);
    });
  }

  @OnCall(Catalog.replaceDefaultOffers)
  async replaceDefaults(
    request: ReplaceDefaultOffersRequest,
  ): Promise<Answer<ReplaceDefaultOffersResponse>> {
    const { tenantId, offers } = request;
    const refusal = checkDefaultOffers(offers);
    if (refusal) return refusal;

    return this.database.transaction(async (tx) => {
      if (!(await lockTenant(tx, tenantId))) return unknown('tenant', tenantId);
      return replaceOffers(tx, { tenantId, machineId: null }, offers);
    });
  }

  @OnCall(Catalog.listDefaultOffers)
  async listDefaults({
    tenantId,
  }: ListDefaultOffersRequest): Promise<Answer<ListDefaultOffersResponse>> {
    const exists = await this.database.manager.existsBy(Tenant, { id: tenantId });
    if (!exists) return unknown('tenant', tenantId);
    return { offers: await offersOf(this.database, { tenantId, machineId: null }) };
  }
}
