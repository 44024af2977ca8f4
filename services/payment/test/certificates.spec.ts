import { Payments, Refusal, WeChatKeyKind } from '#libs/contracts';
import { eventually } from '#test/eventually';
import type { KeyMode } from '../../../sandbox/src/index.js';
import { ALWAYS, Fixture, NEVER_MS } from './fixture.js';

// No query runs by the clock, so each test knows which message brought a key to light.
const f = new Fixture({ WECHAT_POLL_MIN_MS: NEVER_MS });

async function registered(keyMode: KeyMode) {
  const account = await f.openAccount(keyMode);
  expect(await f.register({}, account.credentials)).not.toBeInstanceOf(Refusal);
  return account;
}

async function keysOf(mchId: string) {
  const { merchants } = await f.bed.bus.demand(Payments.listMerchants, {});
  return merchants.find((merchant) => merchant.mchId === mchId)?.wechatKeys;
}

const deliveriesOf = async ({ payPackage }: { payPackage: string }) =>
  (await f.wechat.pay(payPackage)).deliveries;

it('sells with platform certificates alone, beside a merchant with a public key', async () => {
  const { mchId, newOrder } = await registered('certificate');

  expect(await deliveriesOf(await f.payable(await newOrder()))).toEqual([{ status: 204 }]);
  expect(await deliveriesOf(await f.payable())).toEqual([{ status: 204 }]);
  expect(await keysOf(mchId)).toMatchObject([
    { kind: WeChatKeyKind.CERTIFICATE, expiresAt: expect.anything() },
  ]);
});

it('fetches a new certificate when a reply is signed with it', async () => {
  const { mchId, newOrder } = await registered('certificate');
  await f.wechat.rotateCertificate(mchId);
  const orders = [await newOrder(), await newOrder(), await newOrder()];
  await Promise.all(orders.map((order) => f.payable(order)));

  expect(await f.received('certificates', mchId)).toHaveLength(2);
  expect(await f.alerts(mchId)).toEqual([]);
});

it('fetches one for a notification too, and then no more for made-up serials', async () => {
  const { mchId, newOrder } = await registered('certificate');
  const sale = await f.payable(await newOrder());
  await f.wechat.rotateCertificate(mchId);
  expect(await deliveriesOf(sale)).toEqual([{ status: 204 }]);

  const notice = f.paidNotice(sale.orderNo, {}, mchId);
  for (const serial of ['AA', 'BB', 'CC']) {
    const headers = { ...notice.headers, 'Wechatpay-Serial': serial };
    expect(await f.notify({ ...notice, headers })).toMatchObject({ status: 403 });
  }
  expect(await f.received('certificates', mchId)).toHaveLength(2);
});

it('does not trust a certificate that has expired', async () => {
  const { mchId, newOrder } = await registered('certificate');
  const sale = await f.payable(await newOrder());
  await f.wechat.addFault({ on: 'certificates', effect: 'error', match: mchId, times: ALWAYS });
  await f.service.database.query(
    `WITH expired AS (UPDATE wechat_key SET expires_at = now() WHERE mch_id = $1)
     UPDATE merchant SET revision = gen_random_uuid() WHERE mch_id = $1`,
    [mchId],
  );

  expect(await deliveriesOf(sale)).toEqual([{ status: 403 }]);
  expect(await f.prepay(await newOrder())).toMatchObject({ code: 'wechat_unavailable' });
  await f.expectAlert(mchId, 'unknown_wechat_key', 'expired');
});

it('takes a notification by certificate while the replies have moved to the public key', async () => {
  const { mchId, appId, newOrder } = await registered('certificate');
  const before = await f.payable(await newOrder());
  const notice = f.paidNotice(before.orderNo, { appid: appId }, mchId);

  const credentials = await f.wechat.putMerchant(mchId, appId, { keyMode: 'migrating' });
  await f.register({}, credentials);
  const after = await f.payable(await newOrder());

  expect(f.wire.requests('prepay', after.orderNo)).toMatchObject([
    { serial: credentials.wechatKeyId },
  ]);
  expect(notice.headers['Wechatpay-Serial']).not.toContain('PUB_KEY_ID');
  expect(await f.notify(notice)).toEqual({ status: 204 });
  expect(await deliveriesOf(after)).toEqual([{ status: 204 }]);
});

describe('by the clock', () => {
  beforeAll(() => f.restart({ WECHAT_CERTIFICATES_MS: '200', WECHAT_CERTIFICATES_GAP_MS: '50' }));

  it('learns of a new certificate without any sale, and outlasts a failure', async () => {
    const { mchId } = await registered('certificate');
    await f.wechat.addFault({ on: 'certificates', effect: 'error', match: mchId, times: 2 });
    const { serial } = await f.wechat.rotateCertificate(mchId);

    await eventually(async () => {
      expect(await keysOf(mchId)).toContainEqual(expect.objectContaining({ id: serial }));
      expect(await f.wechat.faults()).toEqual([]);
    });
    expect(await f.alerts(mchId)).toEqual([]);
  });

  it('takes 404 as normal with a public key, and tells staff without one', async () => {
    const [withKey, without] = [await registered('public_key'), await registered('certificate')];
    await f.wechat.putMerchant(without.mchId, without.appId, { keyMode: 'public_key' });

    await eventually(async () => {
      expect((await f.received('certificates', withKey.mchId)).length).toBeGreaterThan(2);
      expect(await f.alerts(without.mchId)).toMatchObject([{ kind: 'certificates_stuck' }]);
    });
    expect(await f.alerts(withKey.mchId)).toEqual([]);
  });
});
