import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import {
  AlertCleared,
  AlertRaised,
  type Fields,
  PaymentClosed,
  PaymentCloseRequested,
  Payments,
  PaymentSucceeded,
  type PrepayRequest,
  present,
  recordsOf,
  RefundRequested,
  RefundSucceeded,
  type RegisterMerchantRequest,
  toTimestamp,
} from '#libs/contracts';
import type { Environment } from '#libs/runtime';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { type RunningService, TestBed } from '#test/service';
import { newRsaKey } from '#test/rsa-keys';
import { tempDir } from '#test/temp';
import {
  type FaultOrder,
  type KeyMode,
  type MerchantCredentials,
  type Sandbox,
  SandboxClient,
  startSandbox,
} from '../../../sandbox/src/index.js';
import { payment } from '../src/index.js';
import { APP_ID, Forger, MCH_ID } from './forger.js';
import { Wire } from './wire.js';

export { APP_ID, MCH_ID };
export const NEVER_MS = '3600000';

/** A fault that strikes until it is cleared. */
export const ALWAYS = 1_000_000;

export type Trouble = Omit<FaultOrder, 'on'>;

export type Order = Fields<PrepayRequest>;

/** The payment service with one merchant, the WeChat sandbox, and the wire between them. */
export class Fixture extends Forger {
  readonly tenantId = randomUUID();
  bed!: TestBed;
  wechat!: SandboxClient;
  wire!: Wire;
  service!: RunningService;
  credentials!: MerchantCredentials;
  customer!: { appId: string; openId: string };
  private sandbox!: Sandbox;
  environment!: Environment;

  /** Sets itself up for the tests of the calling file. */
  constructor(settings: Environment = {}) {
    super();
    beforeAll(async () => {
      this.dir = tempDir('sandbox');
      this.bed = await TestBed.create();
      this.sandbox = await startSandbox({ dir: this.dir, speedUp: 600, newRsaKey });
      this.wechat = new SandboxClient(this.sandbox.url);
      this.wire = await new Wire(this.sandbox.url).start();
      const port = await freePort();
      this.environment = {
        PORT: String(port),
        PUBLIC_URL: `http://127.0.0.1:${port}/`,
        WECHAT_PAY_URL: this.wire.url,
        WECHAT_API_URL: this.wire.url,
        WECHAT_POLL_MIN_MS: '50',
        WECHAT_POLL_MAX_MS: '1000',
        WECHAT_REFUND_GAP_MS: '100',
        ...settings,
      };
      this.service = await this.start();

      this.credentials = await this.wechat.putMerchant(MCH_ID, APP_ID);
      expect(await this.register()).not.toHaveProperty('code');
      const { customer } = await this.bed.bus.demand(Payments.identifyCustomer, {
        code: 'user:mei',
      });
      this.customer = { appId: APP_ID, openId: present(customer).openId };
    });

    afterEach(async () => {
      await this.wechat.clearFaults();
      await this.wechat.adjustMerchant(MCH_ID, { refunds: 'succeed', refundNotifications: 1 });
    });

    afterAll(async () => {
      this.wire.close();
      await this.sandbox.close();
      await this.bed.close();
    });
  }

  start(overrides: Environment = {}): Promise<RunningService> {
    return this.bed.start(payment, { ...this.environment, ...overrides });
  }

  async restart(overrides: Environment = {}): Promise<void> {
    await this.service.stop();
    this.service = await this.start(overrides);
  }

  register(changes: Partial<Fields<RegisterMerchantRequest>> = {}, credentials = this.credentials) {
    const request = { ...credentials, tenantId: this.tenantId, ...changes };
    return this.bed.bus.call(Payments.registerMerchant, request, { timeoutMs: 15_000 });
  }

  /** Opens another account at WeChat, which is not registered yet. */
  async openAccount(keyMode: KeyMode) {
    const mchId = String(randomInt(1e9, 2e9));
    const appId = `wx${mchId}`;
    const credentials = await this.wechat.putMerchant(mchId, appId, { keyMode });
    const newOrder = async () => {
      const { customer } = await this.bed.bus.demand(Payments.identifyCustomer, {
        appId,
        code: 'user:a',
      });
      return this.order({ customer });
    };
    return { mchId, appId, credentials, newOrder };
  }

  async received(on: FaultOrder['on'], match: string) {
    return (await this.wechat.requests(match)).filter((request) => request.on === on);
  }

  close(orderNo: string) {
    return this.bed.deliver(this.service, PaymentCloseRequested, {
      orderNo,
      tenantId: this.tenantId,
    });
  }

  refund(orderNo: string, changes: Partial<Fields<RefundRequested>> = {}) {
    const request = { refundNo: `${orderNo}R1`, orderNo, tenantId: this.tenantId, amountFen: 300 };
    return this.bed.deliver(this.service, RefundRequested, {
      ...request,
      reason: '未出币',
      ...changes,
    });
  }

  async refunded(orderNo: string): Promise<number[]> {
    await this.drain();
    return this.bed.events(RefundSucceeded, { orderNo }).map(({ amountFen }) => amountFen);
  }

  async owed(orderNo: string) {
    const { refunds } = await this.bed.bus.demand(Payments.listOwedRefunds, { limit: 500 });
    return refunds.filter((refund) => refund.orderNo === orderNo);
  }

  expectRefunded(orderNo: string, amountsFen: number[]) {
    return eventually(async () => expect(await this.refunded(orderNo)).toEqual(amountsFen));
  }

  /** Waits until this is all that has been announced about the order. */
  expectAnswer(orderNo: string, answer: 'closed' | 'succeeded') {
    const expected = { closed: [], succeeded: [], [answer]: [{ orderNo }] };
    return eventually(async () => expect(await this.announced(orderNo)).toMatchObject(expected));
  }

  /** Waits until this is the only alert about the subject. */
  expectAlert(subject: string, kind: string, words = '') {
    const expected = [{ kind, message: expect.stringContaining(words) }];
    return eventually(async () => expect(await this.alerts(subject)).toMatchObject(expected));
  }

  expectCleared(subject: string, kind: string) {
    const expected = expect.objectContaining({ kinds: expect.arrayContaining([kind]) });
    return eventually(() =>
      expect(this.bed.events(AlertCleared, { subject })).toContainEqual(expected),
    );
  }

  order(changes: Partial<Order> = {}): Order {
    return {
      orderNo: `PO${randomBytes(10).toString('hex').toUpperCase()}`,
      tenantId: this.tenantId,
      customer: this.customer,
      amountFen: 1000,
      description: '投币 10 枚',
      expiresAt: toTimestamp(new Date(Date.now() + 900_000)),
      ...changes,
    };
  }

  prepay(order: Order) {
    return this.bed.bus.call(Payments.prepay, order, { timeoutMs: 12_000 });
  }

  async payable(order = this.order()) {
    const { payParams } = await this.bed.bus.demand(Payments.prepay, order, { timeoutMs: 12_000 });
    return { order, orderNo: order.orderNo, payPackage: present(payParams).package };
  }

  async paid() {
    const payable = await this.payable();
    await this.wechat.pay(payable.payPackage);
    return payable;
  }

  /** What has been announced about an order, once nothing is left in the outbox. */
  async announced(orderNo: string) {
    await this.drain();
    return {
      succeeded: this.bed.events(PaymentSucceeded, { orderNo }),
      closed: this.bed.events(PaymentClosed, { orderNo }),
    };
  }

  async alerts(subject: string) {
    await this.drain();
    return this.bed.events(AlertRaised, { subject });
  }

  async drain(): Promise<void> {
    await eventually(async () => {
      expect(await this.service.database.query('SELECT FROM outbox WHERE sends = 0')).toEqual([]);
    });
    await this.bed.link.connection.flush();
  }

  async steps(orderNo: string): Promise<string[]> {
    const { steps } = await this.bed.bus.demand(recordsOf('payment').listSteps, { orderNo });
    return steps.map(({ name }) => name);
  }

  async notify(notice: { mchId: string; body: string; headers: Record<string, string> }) {
    const response = await fetch(
      `${this.service.url}/v1/wechat-pay/notifications/${notice.mchId}`,
      {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...notice.headers },
        body: notice.body,
      },
    );
    const text = await response.text();
    return { status: response.status, problem: text ? JSON.parse(text) : undefined };
  }
}
