import { Controller } from '@nestjs/common';
import {
  type Answer,
  Catalog,
  type GetPayoutPolicyRequest,
  type GetPayoutPolicyResponse,
  present,
  type SetPayoutPolicyRequest,
  type SetPayoutPolicyResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { lockTenant } from '../network/tenant.queries.js';
import { unknown } from '../record.rules.js';
import { findPolicy, updatePolicy } from './payout-policy.queries.js';
import { checkPolicy } from './payout-policy.rules.js';

@Controller()
export class ManagePayoutPolicy {
  constructor(private readonly database: Database) {}

  @OnCall(Catalog.getPayoutPolicy)
  async get({ tenantId }: GetPayoutPolicyRequest): Promise<Answer<GetPayoutPolicyResponse>> {
    const policy = await findPolicy(this.database, tenantId);
    return policy ? { policy } : unknown('tenant', tenantId);
  }

  @OnCall(Catalog.setPayoutPolicy)
  async set(request: SetPayoutPolicyRequest): Promise<Answer<SetPayoutPolicyResponse>> {
    const { tenantId } = request;
    const policy = present(request.policy);
    const refusal = checkPolicy(policy);
    if (refusal) return refusal;

    return this.database.transaction(async (tx) => {
      if (!(await lockTenant(tx, tenantId))) return unknown('tenant', tenantId);
      const before = await findPolicy(tx, tenantId);
      await updatePolicy(tx, tenantId, policy);
      return { before };
    });
  }
}
