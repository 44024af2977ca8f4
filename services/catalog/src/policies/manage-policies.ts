import { Controller } from '@nestjs/common';
import {
  type Answer,
  Catalog,
  type GetPayoutPolicyRequest,
  type GetPayoutPolicyResponse,
  type GetPrintPolicyRequest,
  type GetPrintPolicyResponse,
  present,
  type Refusal,
  type SetPayoutPolicyRequest,
  type SetPayoutPolicyResponse,
  type SetPrintPolicyRequest,
  type SetPrintPolicyResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { lockTenant } from '../network/tenant.queries.js';
import { unknown } from '../record.rules.js';
import { findPolicies, type Policies, updatePolicies } from './policy.queries.js';
import { checkPayoutPolicy, checkPrintPolicy } from './policy.rules.js';

@Controller()
export class ManagePolicies {
  constructor(private readonly database: Database) {}

  @OnCall(Catalog.getPayoutPolicy)
  getPayout({ tenantId }: GetPayoutPolicyRequest): Promise<Answer<GetPayoutPolicyResponse>> {
    return this.get(tenantId, 'payoutPolicy');
  }

  @OnCall(Catalog.getPrintPolicy)
  getPrint({ tenantId }: GetPrintPolicyRequest): Promise<Answer<GetPrintPolicyResponse>> {
    return this.get(tenantId, 'printPolicy');
  }

  @OnCall(Catalog.setPayoutPolicy)
  async setPayout(request: SetPayoutPolicyRequest): Promise<Answer<SetPayoutPolicyResponse>> {
    const policy = present(request.policy);
    return checkPayoutPolicy(policy) ?? this.set(request.tenantId, 'payoutPolicy', policy);
  }

  @OnCall(Catalog.setPrintPolicy)
  async setPrint(request: SetPrintPolicyRequest): Promise<Answer<SetPrintPolicyResponse>> {
    const policy = present(request.policy);
    return checkPrintPolicy(policy) ?? this.set(request.tenantId, 'printPolicy', policy);
  }

  private async get<Kind extends keyof Policies>(
    tenantId: string,
    kind: Kind,
  ): Promise<{ policy: Policies[Kind] } | Refusal> {
    const policies = await findPolicies(this.database, tenantId);
    return policies ? { policy: policies[kind] } : unknown('tenant', tenantId);
  }

  private set<Kind extends keyof Policies>(
    tenantId: string,
    kind: Kind,
    policy: Policies[Kind],
  ): Promise<{ before: Policies[Kind] } | Refusal> {
    return this.database.transaction(async (tx) => {
      if (!(await lockTenant(tx, tenantId))) return unknown('tenant', tenantId);
      const policies = present(await findPolicies(tx, tenantId));
      await updatePolicies(tx, tenantId, { ...policies, [kind]: policy });
      return { before: policies[kind] };
    });
  }
}
