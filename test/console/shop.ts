import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import { BackDoor } from '#test/back-door';
import { eventually } from '#test/eventually';
import { ApiClient } from '../../cli/src/demo/api-client.js';
import type { PlacedOrder } from '../../cli/src/demo/customer.js';
import type { Desk, DeskOptions, Role } from './browsing.js';
import type { Site } from './site.js';
import { StaffClient } from './staff-client.js';

const OFFER = { id: 'ten', coins: 10, priceFen: 1_000 };
const PATIENTLY = { timeoutMs: 45_000, intervalMs: 100 };

export const unique = (prefix: string) => `${prefix}-${randomBytes(4).toString('hex')}`;
export const newImei = () => `86${randomInt(1e12, 1e13)}`;

/** What a shop needs of the office that makes it. */
interface Office {
  readonly stack: Site;
  readonly platform: StaffClient;
  desk(role: Role, options?: DeskOptions): Promise<Desk>;
  deskWith(token: string, options?: DeskOptions): Promise<Desk>;
  logIn(login: string, password: string): Promise<string>;
}

/**
 * A tenant of its own: a merchant account, and a store with one arcade machine that sells 10 coins
 * for ¥10. The store's reseller gets 30%, and the one above it 10%.
 */
export class Shop {
  readonly tenant = { id: unique('tenant'), name: unique('星光娱乐') };
  readonly store = { id: unique('store'), name: '人民路店' };
  readonly machine = { id: unique('machine'), name: '一号娃娃机', imei: newImei(), code: '' };
  readonly reseller = { id: unique('district'), name: '城东代理' };
  readonly upperReseller = { id: unique('city'), name: '市级代理' };
  readonly sharePlan = { id: unique('plan') };
  readonly mchId = String(randomInt(1e9, 1.8e9));
  readonly appId = `wx${randomBytes(8).toString('hex')}`;
  /** A platform admin who has chosen this tenant. */
  readonly api: StaffClient;
  private customer!: ApiClient;
  private readonly tokens = new Map<Role, string>();

  constructor(private readonly office: Office) {
    this.api = new StaffClient(office.stack.adminUrl, office.stack.platformToken, this.tenant.id);
  }

  async setUp() {
    const { api, store, machine, reseller, upperReseller, sharePlan, mchId, appId } = this;
    const { sandbox, mqttUrl, gatewayUrl } = this.office.stack;
    const tenantId = this.tenant.id;
    await this.office.platform.put(`/tenants/${tenantId}`, { name: this.tenant.name });
    const keys = await sandbox.putMerchant(mchId, appId);
    await api.put(`/merchants/${mchId}`, { ...keys, mchId: undefined, tenantId, reason: '开通' });

    await api.put(`/resellers/${upperReseller.id}`, { tenantId, name: upperReseller.name });
    const parentId = upperReseller.id;
    await api.put(`/resellers/${reseller.id}`, { tenantId, name: reseller.name, parentId });
    const shares = [
      { resellerId: reseller.id, bps: 3_000 },
      { resellerId: upperReseller.id, bps: 1_000 },
    ];
    await api.put(`/share-plans/${sharePlan.id}`, { tenantId, shares });
    await api.put(`/stores/${store.id}`, { tenantId, name: store.name, sharePlanId: sharePlan.id });

    const { name, imei } = machine;
    const arcade = { kind: 'arcade', storeId: store.id, appId, name, imei, offers: [OFFER] };
    const { code, secret } = await api.put<Record<string, string>>(
      `/machines/${machine.id}`,
      arcade,
    );
    machine.code = code;
    await sandbox.putBoard(imei, { mqttUrl, secret });

    const login = { code: `user:${unique('customer')}`, appId };
    const { token } = await new ApiClient(gatewayUrl).post<{ token: string }>(
      '/v1/sessions',
      login,
    );
    this.customer = new ApiClient(gatewayUrl, token);
    return this;
  }

  /** A clerk has the store, and a reseller is the store's own. */
  async desk(role: Role = 'tenant_owner', options: DeskOptions = {}): Promise<Desk> {
    if (role === 'platform_admin')
      return this.office.desk(role, { tenantId: this.tenant.id, ...options });
    if (!this.tokens.has(role)) this.tokens.set(role, await this.hire(role));
    return this.office.deskWith(this.tokens.get(role)!, options);
  }

  /** Makes an account in this tenant, and gives a token of it. */
  private async hire(role: Role): Promise<string> {
    const login = unique(role);
    const { oneTimePassword } = await this.api.post<{ oneTimePassword: string }>('/staff', {
      ...{ role, login, name: login, tenantId: this.tenant.id, reason: '入职' },
      storeIds: role === 'store_clerk' ? [this.store.id] : undefined,
      resellerId: role === 'reseller' ? this.reseller.id : undefined,
    });
    // Changing the password takes two more slow hashes, and has a scenario of its own.
    await new BackDoor(this.office.stack.home).query(
      'UPDATE scanvend_admin.staff SET password_expires_at = NULL WHERE login = $1',
      login,
    );
    return this.office.logIn(login, oneTimePassword);
  }

  /** The customer who makes this shop's purchases, on the customer API. */
  get buyer() {
    return this.customer;
  }

  /** Orders ten coins once the machine is ready, and pays. */
  async buy() {
    const { code } = this.machine;
    await eventually(async () => {
      expect(await this.customer.get(`/v1/machines/${code}`)).toMatchObject({ available: true });
    }, PATIENTLY);
    const shown = { expectedCoins: OFFER.coins, expectedPriceFen: OFFER.priceFen };
    const { orderNo, payParams } = await this.customer.post<PlacedOrder>(
      '/v1/orders',
      { machineCode: code, offerId: OFFER.id, ...shown },
      { 'idempotency-key': randomUUID() },
    );
    await this.office.stack.sandbox.pay(payParams.package);
    return orderNo;
  }

  /** A sale that has been delivered and settled. */
  async sell() {
    const orderNo = await this.buy();
    await this.expectOrder(orderNo, { earnings: expect.arrayContaining([expect.anything()]) });
    return orderNo;
  }

  /** The power fails in the middle of a payout, so the board cannot say what came out. */
  async sellIntoReview() {
    const { sandbox } = this.office.stack;
    const { imei } = this.machine;
    // Slow enough that the payout outlasts any stall between its first coin and the cut.
    const { out } = await sandbox.adjustBoard(imei, { coinMs: 2_000 });
    const orderNo = await this.buy();
    await eventually(async () => expect((await sandbox.board(imei)).out).toBeGreaterThan(out));
    await sandbox.adjustBoard(imei, { powered: false });
    await sandbox.adjustBoard(imei, { powered: true, coinMs: 5 });
    await this.expectOrder(orderNo, { actions: expect.arrayContaining(['complete']) });
    return orderNo;
  }

  expectOrder(orderNo: string, expected: object) {
    return eventually(async () => {
      expect(await this.api.get(`/orders/${orderNo}`)).toMatchObject(expected);
    }, PATIENTLY);
  }
}
