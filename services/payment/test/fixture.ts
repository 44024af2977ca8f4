import { randomBytes, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import {
  AlertRaised,
  type Fields,
  PaymentClosed,
  Payments,
  PaymentSucceeded,
  type PrepayRequest,
  present,
  recordsOf,
  toTimestamp,
} from '#libs/contracts';
import type { Environment } from '#libs/runtime';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { type RunningService, TestBed } from '#test/service';
import { tempDir } from '#test/temp';
import {
  type MerchantCredentials,
  type Sandbox,
  SandboxClient,
  startSandbox,
} from '../../../sandbox/src/index.js';
import { Merchants } from '../../../sandbox/src/wechat/merchants.js';
import { encryptResource, signatureHeaders } from '../../../sandbox/src/wechat/signatures.js';
import { payment } from '../src/index.js';
import { type Fault, Wire } from './wire.js';

export const MCH_ID = '1900000001';
export const APP_ID = 'wx0000000000000001';
export const NEVER_MS = '3600000';

export type Order = Fields<PrepayRequest>;

/** The payment service with one merchant, the WeChat sandbox, and the wire between them. */
export class Fixture {
  readonly tenantId = randomUUID();
  bed!: TestBed;
  wechat!: SandboxClient;
  wire!: Wire;
  service!: RunningService;
  credentials!: MerchantCredentials;
  customer!: { appId: string; openId: string };
  private sandbox!: Sandbox;
  private dir!: string;
  private environment!: Environment;

  /** Sets itself up for the tests of the calling file. */
  constructor(settings: Environment = {}) {
    beforeAll(async () => {
      this.dir = tempDir('sandbox');
      this.bed = await TestBed.create();
      this.sandbox = await startSandbox({ dir: this.dir, speedUp: 600 });
      this.wechat = new SandboxClient(this.sandbox.url);
      this.wire = await new Wire(this.sandbox.url).start();
      const port = await freePort();
      this.environment = {
        PORT: String(port),
        PUBLIC_URL: `http://127.0.0.1:${port}/`,
        WECHAT_PAY_URL: this.wire.url,
        WECHAT_API_URL: this.wire.url,
        WECHAT_POLL_MIN_MS: '50',
        WECHAT_POLL_MAX_MS: '200',
        ...settings,
      };
      this.service = await this.start();

      this.credentials = await this.wechat.putMerchant(MCH_ID, APP_ID);
      const { bus } = this.bed;
      await bus.demand(Payments.registerMerchant, { ...this.credentials, tenantId: this.tenantId });
      const { customer } = await bus.demand(Payments.identifyCustomer, { code: 'user:mei' });
      this.customer = { appId: APP_ID, openId: present(customer).openId };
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

  /** A notification that the sandbox would not send, sealed with a merchant's real keys. */
  notice(eventType: string, resource: object, mchId = MCH_ID) {
    const merchant = present(this.merchants().find(mchId));
    const envelope = { event_type: eventType, resource: encryptResource(merchant, '', resource) };
    const body = JSON.stringify(envelope, null, '\t ');
    return { mchId, body, headers: this.sign(body, mchId) };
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

  /** Changes fields of the sandbox's reply, and signs it again. */
  rewrite(changes: object): Fault {
    return async (forward) => {
      const reply = await forward();
      const body = JSON.stringify({ ...JSON.parse(reply.body), ...changes });
      return { ...reply, body, headers: this.sign(body) };
    };
  }

  sign(body: string, mchId = MCH_ID): Record<string, string> {
    const merchants = this.merchants();
    return signatureHeaders(merchants, present(merchants.find(mchId)), body);
  }

  private merchants(): Merchants {
    return new Merchants(join(this.dir, 'wechat'));
  }
}
