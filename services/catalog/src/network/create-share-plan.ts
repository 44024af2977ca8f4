import { Controller } from '@nestjs/common';
import { Any } from 'typeorm';
import {
  type Answer,
  Catalog,
  type CreateSharePlanRequest,
  type CreateSharePlanResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { insertOnce } from '../insert-once.js';
import { checkId, taken } from '../record.rules.js';
import { Reseller, SharePlan } from './network.entities.js';
import { insertShares, sharesOf } from './share-plan.queries.js';
import { checkShares, isSamePlan } from './share-plan.rules.js';

@Controller()
export class CreateSharePlan {
  constructor(private readonly database: Database) {}

  @OnCall(Catalog.createSharePlan)
  async handle(request: CreateSharePlanRequest): Promise<Answer<CreateSharePlanResponse>> {
    const { id, tenantId, shares } = request;
    const resellerIds = shares.map((share) => share.resellerId);
    const named = await this.database.manager.findBy(Reseller, { tenantId, id: Any(resellerIds) });
    const parents = new Map(named.map((reseller) => [reseller.id, reseller.parentId]));
    const refusal = checkId(id) ?? checkShares(shares, parents);
    if (refusal) return refusal;

    return this.database.transaction(async (tx) => {
      if (await insertOnce(tx, SharePlan, { id, tenantId })) {
        await insertShares(tx, id, shares);
        return { created: true };
      }
      // Resellers belong to one tenant, so the same shares mean the same tenant.
      const isRepeat = isSamePlan(await sharesOf(tx, id), shares);
      return isRepeat ? { created: false } : taken('share_plan', id);
    });
  }
}
