import { randomInt, randomUUID } from 'node:crypto';
import { Payments, present } from '#libs/contracts';
import type { Fixture } from './fixture.js';

/** A tenant and merchant for one test alone, whose bill and settings no other test touches. */
export async function ownMerchant(f: Fixture) {
  const tenantId = randomUUID();
  const mchId = String(randomInt(2e9, 3e9));
  const appId = `wx${mchId.padStart(16, '0')}`;
  const { bus } = f.bed;
  const credentials = await f.wechat.putMerchant(mchId, appId);
  await bus.demand(Payments.registerMerchant, { ...credentials, tenantId }, { timeoutMs: 15_000 });
  const { customer } = await bus.demand(Payments.identifyCustomer, { appId, code: 'user:a' });

  async function sell(changes: object = {}, couponFen?: number) {
    const sale = await f.payable(f.order({ tenantId, customer: present(customer), ...changes }));
    await f.wechat.pay(sale.payPackage, 1, { couponFen });
    return sale;
  }
  return { tenantId, mchId, appId, sell };
}
