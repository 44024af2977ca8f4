import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import pRetry from 'p-retry';
import { makePdf } from '#test/pdf';
import { ApiProblem } from '../../cli/src/demo/api-client.js';
import { Customer } from '../../cli/src/demo/customer.js';
import type { Centre } from './centre.js';
import { isOpen, markOf, type StaffOrder, type VisitRecord } from './evidence.js';
import { OFFERS } from './layout.js';
import { type PlannedOrder, TOP_UP } from './plan.js';

/** How long a customer or staff keep trying one step. */
const PATIENCE_MS = 120_000;

/** Refusals that trying again can overcome. The wallet's ones wait for an order in flight. */
const PASSING = [
  'machine_unavailable',
  'printer_changed',
  'insufficient_coins',
  'wallet_changed',
  'job_not_found',
  'order_changed',
  'confirmation_mismatch',
];

/** Refusals that say only that a cancellation or a refund has lost its race with the machine. */
const TOO_LATE = [
  'already_printing',
  'order_finished',
  'order_in_review',
  'order_not_open',
  'order_not_finished',
  'nothing_to_refund',
];

export interface Surroundings {
  centre: Centre;
  codes: Map<string, string>;
  customers: Map<string, Customer>;
  signal: AbortSignal;
}

/** One planned order, as its customer and staff act it out. It emits each `Moment` that it reaches. */
export class Visit extends EventEmitter {
  readonly record: VisitRecord;
  private customer!: Customer;

  constructor(
    readonly planned: PlannedOrder,
    private readonly around: Surroundings,
    /** How many copies of the payment's notification WeChat sends. */
    private readonly notifications: number,
  ) {
    super();
    this.record = { ...planned, startedAt: Date.now() };
  }

  async run(): Promise<void> {
    this.record.startedAt = Date.now();
    try {
      await this.logIn();
      await this.place();
      await this.pay();
      await this.followUp();
    } catch (error) {
      this.around.signal.throwIfAborted();
      if (error instanceof ApiProblem && TOO_LATE.includes(error.code)) return;
      this.record.gaveUp = (error as Error).message;
    }
  }

  private async logIn(): Promise<void> {
    const { centre, customers } = this.around;
    const { customer: name } = this.planned;
    this.customer =
      customers.get(name) ?? (await this.persist(() => Customer.logIn(centre.gatewayUrl, name)));
    customers.set(name, this.customer);
  }

  private async place(): Promise<void> {
    let request: { purchase: object; key: string } | undefined;
    const documentId = this.planned.purchase === 'print' ? await this.upload() : undefined;
    const placed = await this.persist(async () => {
      request ??= { purchase: await this.choose(documentId), key: randomUUID() };
      this.emit('ordering');
      return this.customer.order(request.purchase, request.key).catch((error) => {
        if (error.code === 'printer_changed') request = undefined;
        throw error;
      });
    });
    this.record.placedAt = Date.now();
    this.record.orderNo = placed.orderNo;
    this.record.payPackage = placed.payParams?.package;
    this.emit('placed');
  }

  private async upload(): Promise<string> {
    const pdf = await makePdf({ pages: this.planned.units, label: markOf(this.planned.position) });
    const file = { name: 'pages.pdf', content: new Blob([pdf]) };
    const { id, refusal } = await this.persist(() =>
      this.customer.upload(file, this.around.signal),
    );
    if (refusal) throw new Error(refusal.message);
    return id;
  }

  private async choose(documentId?: string): Promise<object> {
    const { purchase, machine, units } = this.planned;
    const machineCode = this.around.codes.get(machine);
    if (purchase === 'top-up') return { machineCode, topUpId: TOP_UP.id };
    if (purchase === 'spend') return { machineCode, walletCoins: units };
    if (purchase === 'coins') {
      return { machineCode, offerId: OFFERS.find(({ coins }) => coins === units)!.id };
    }
    const quote = { machineCode, items: [{ documentId }] };
    return { quoteId: (await this.customer.api.post<{ id: string }>('/v1/quotes', quote)).id };
  }

  private async pay(): Promise<void> {
    const { twist, payPackage } = this.record;
    const despiteClose = twist === 'pays after cancelling';
    if (despiteClose || twist === 'never pays') await this.cancel();
    if (!payPackage || twist === 'never pays') return;
    this.emit('paying');
    await this.around.centre.wechat.pay(payPackage, this.notifications, { despiteClose });
    this.emit('paid');
  }

  private async followUp(): Promise<void> {
    switch (this.planned.twist) {
      case 'cancels the print':
        await this.until(({ fulfilment }) => fulfilment !== 'waiting');
        return this.cancel();
      case 'empties the wallet':
        return this.emptyWallet();
      case 'staff stop it':
        await this.until(({ fulfilment }) => fulfilment !== 'waiting');
        return this.refundAsStaff('refund');
      case 'staff refund it':
        await this.until((order) => !isOpen(order));
        return this.refundAsStaff('refund-delivered');
    }
  }

  private async cancel(): Promise<void> {
    await this.persist(() =>
      this.customer.api.post(`/v1/orders/${this.record.orderNo}/cancel`, {}),
    );
  }

  /** While the last spend may still be open, so that its frozen coins are left out. */
  private emptyWallet(): Promise<void> {
    const { api } = this.customer;
    return this.persist(async () => {
      const { wallets } = await api.get<{ wallets: { id: string }[] }>('/v1/wallets');
      const path = `/v1/wallets/${wallets[0].id}`;
      const { refund } = await api.get<{ refund: { amountFen: number } }>(path);
      if (refund.amountFen === 0) return;
      await api.post(`${path}/refund`, { expectedAmountFen: refund.amountFen });
    });
  }

  /** `refund` gives back everything of an open order. Of a finished one, staff give back a part. */
  private refundAsStaff(action: 'refund' | 'refund-delivered'): Promise<void> {
    const { staff } = this.around.centre;
    const { orderNo, purchase, units, priceFen } = this.record;
    const [whole, part] = purchase === 'spend' ? [units, 1] : [priceFen, 15];
    const amount = purchase === 'spend' ? { coins: part } : { amountFen: part };

    return this.persist(async () => {
      // An attempt that got no answer may have acted.
      if (this.record.staffRefund) {
        const { decisions, reversals } = await staff.get<StaffOrder>(`/orders/${orderNo}`);
        if (decisions.length + reversals.length > 0) return;
      }
      await staff.confirm(`/orders/${orderNo}/${action}`, action === 'refund' ? {} : amount, () => {
        const startedAt = this.record.staffRefund?.startedAt ?? Date.now();
        this.record.staffRefund = { amount: action === 'refund' ? whole : part, startedAt };
        this.emit('refunding');
      });
    }).finally(() => {
      if (this.record.staffRefund) this.record.staffRefund.endedAt = Date.now();
    });
  }

  /** Follows the order as the mini-program does. */
  private until(holds: (order: { fulfilment: string }) => boolean): Promise<void> {
    let query = '';
    return this.persist(async () => {
      const order = await this.customer.api.get<{ fulfilment: string; version: string }>(
        `/v1/orders/${this.record.orderNo}${query}`,
      );
      query = `?after=${encodeURIComponent(order.version)}&wait=5`;
      if (!holds(order)) throw new Error(`The order is still ${order.fulfilment}`);
    });
  }

  private persist<T>(step: () => Promise<T>): Promise<T> {
    return pRetry(step, {
      retries: Infinity,
      minTimeout: 50,
      maxTimeout: 1_000,
      maxRetryTime: PATIENCE_MS,
      signal: this.around.signal,
      shouldRetry: ({ error }) =>
        !(error instanceof ApiProblem) || error.status >= 500 || PASSING.includes(error.code),
    });
  }
}
