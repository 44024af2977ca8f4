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
import { checkId } from '../record.rules.js';
import { Reseller, SharePlan } from './network.entities.js';
import { checkShares } from './share-plan.rules.js';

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

    await this.database.transaction(async (tx) => {
      if (!(await insertOnce(tx, SharePlan, { id, tenantId }))) return;
      await tx.query(
        `INSERT INTO planned_share (plan_id, reseller_id, bps, position)
         SELECT $1, share.* FROM unnest($2::text[], $3::integer[]) WITH ORDINALITY AS share`,
        [id, resellerIds, shares.map((share) => share.bps)],
      );
    });
    return {};
  }
}
