import { randomUUID } from 'node:crypto';
import { fromBinary } from '@bufbuild/protobuf';
import {
  CoinsRequested,
  type EventContract,
  Evidence,
  FulfilmentFinished,
  FulfilmentUncertain,
  OrderCompleted,
  OrderReversed,
  Orders,
  PaymentSucceeded,
  PrintRequested,
  RefundRequested,
  RefundSucceeded,
  Refusal,
  StaffAction,
  toTimestamp,
  WalletMoved,
  Wallets,
} from '#libs/contracts';
import { Log } from '#libs/runtime';
import { Activity } from '#libs/telemetry';
import type { RunningService } from '#test/service';
import { Inbox } from '../../libs/messaging/src/inbox/inbox.js';
import { encode } from '../../libs/messaging/src/nats/codec.js';
import { arcade, grounds, printer, type Shop } from '../../services/order/test/shop.js';

interface Letter {
  id: string;
  subject: string;
  body: Uint8Array;
  to: string;
}

export interface Purchase {
  orderNo: string;
  kind: 'offer' | 'quoteId' | 'topUp' | 'spend';
  amountFen: number;
  /** As WeChat has them. */
  paidFen: number;
  refundedFen: number;
  reversedFen: number;
}

const now = () => toTimestamp(new Date());
const pickFrom = <T>(items: T[], pick: number) => items[pick % items.length] as T | undefined;
const takeFrom = <T>(items: T[], pick: number) => items.splice(pick % items.length, 1).at(0);

/**
 * One customer's dealings with the real `order` and `settlement`, which are on different hubs. It
 * plays WeChat, the machines, and a post that is as slow, unfair and repetitive as it is told to be.
 * A step that has nothing to act on, or that is refused, does nothing.
 */
export class World {
  readonly customer = { appId: arcade.appId, openId: randomUUID() };
  readonly purchases: Purchase[] = [];
  readonly owed: RefundRequested[] = [];
  readonly post: Letter[] = [];
  private readonly carried: Letter[] = [];
  private readonly requests: { orderNo: string; round: number; ordered: number }[] = [];

  constructor(
    private readonly shop: Shop,
    private readonly books: RunningService,
  ) {}

  async buy(kind: Purchase['kind'], coins = 1) {
    const { bus } = this.shop.bed;
    const { customer } = this;
    const quote = { customer, machineCode: printer.id, items: [{ documentId: 'd', copies: 1 }] };
    const value =
      kind === 'quoteId'
        ? (await bus.demand(Orders.createQuote, quote as never)).id
        : { machineCode: arcade.id, offerId: 'seven', topUpId: 'eleven', coins };
    const request = { customer, idempotencyKey: randomUUID(), purchase: { case: kind, value } };
    const placed = await bus.call(Orders.placeOrder, request as never);
    if (placed instanceof Refusal) return expect(placed.code).toBe('insufficient_coins');
    const { orderNo, amountFen } = placed;
    this.purchases.push({ orderNo, kind, amountFen, paidFen: 0, refundedFen: 0, reversedFen: 0 });
  }

  pay(pick: number) {
    const unpaid = this.purchases.filter(({ kind, paidFen }) => kind !== 'spend' && paidFen === 0);
    const purchase = pickFrom(unpaid, pick);
    if (!purchase) return;
    purchase.paidFen = purchase.amountFen;
    this.send(PaymentSucceeded, this.shop.paymentOf(purchase.orderNo, purchase.amountFen));
  }

  deliver(pick: number, count = Infinity) {
    const request = takeFrom(this.requests, pick);
    if (!request) return;
    const delivered = Math.min(count, request.ordered);
    this.send(FulfilmentFinished, { ...request, delivered, evidence: Evidence.BOARD_RECEIPT });
  }

  /** Half of the silent machines never answer. */
  doubt(pick: number) {
    const request = (pick % 2 === 0 ? pickFrom : takeFrom)(this.requests, pick >> 1);
    if (request)
      this.send(FulfilmentUncertain, { ...request, reason: 'Silence', atLeast: 0, ended: false });
  }

  /** By staff: all of an open order, or a part of a finished one. */
  async refund(pick: number, part?: number) {
    const purchase = pickFrom(this.purchases, pick);
    if (!purchase) return;
    const { bus } = this.shop.bed;
    const { orderNo, kind } = purchase;
    const { actions } = await bus.demand(Orders.inspectOrder, { orderNo });
    if (actions.includes(StaffAction.REFUND)) return this.shop.decide(orderNo, StaffAction.REFUND);

    const proposal = {
      orderNo,
      ...(kind === 'spend' ? { coins: part } : { amountFen: part && part * 37 }),
    };
    const preview = await bus.call(Orders.previewReversal, { proposal });
    if (preview instanceof Refusal) return;
    await bus.demand(Orders.reverseOrder, { proposal, expected: preview.effect, grounds });
    purchase.reversedFen += preview.effect!.before!.amountFen - preview.effect!.after!.amountFen;
  }

  async refundWallet() {
    const { bus } = this.shop.bed;
    const wallet = await this.wallet();
    if (!wallet) return;
    const request = { scope: { customer: this.customer }, walletId: wallet.id };
    const { amountFen } = (await bus.demand(Wallets.getWallet, request)).refund!;
    if (amountFen > 0)
      await bus.demand(Wallets.refundWallet, { ...request, expectedAmountFen: amountFen });
  }

  payRefund(pick: number) {
    const refund = takeFrom(this.owed, pick);
    if (!refund) return;
    const { refundNo, orderNo, tenantId, amountFen } = refund;
    this.purchases.find((one) => one.orderNo === orderNo)!.refundedFen += amountFen;
    this.send(RefundSucceeded, { refundNo, orderNo, tenantId, amountFen, succeededAt: now() });
  }

  /** Half of the copies come under a new id, as a repair's do, so the inbox cannot catch them. */
  repeat(pick: number) {
    const letter = pickFrom(this.carried, pick >> 1);
    if (letter) this.post.push(pick % 2 === 0 ? letter : { ...letter, id: randomUUID() });
  }

  async carry(pick: number) {
    const letter = takeFrom(this.post, pick);
    if (!letter) return;
    const { app } = letter.to === 'order' ? this.shop.service : this.books;
    const activity = Activity.internal(letter.to, app.get(Log));
    expect(await app.get(Inbox).receive(letter, activity)).toEqual({ kind: 'recorded' });
    this.carried.push(letter);
  }

  /** Takes what `order` has announced. */
  async collect() {
    const letters = await this.shop.service.database.query<Omit<Letter, 'to'>>(
      'DELETE FROM outbox RETURNING id, subject, body',
    );
    for (const letter of letters.sort((a, b) => a.subject.localeCompare(b.subject))) {
      const is = (...contracts: EventContract[]) =>
        contracts.some(({ subject }) => subject === letter.subject);
      const read = ({ schema }: EventContract) => fromBinary(schema, letter.body);
      if (is(OrderCompleted, OrderReversed, WalletMoved))
        this.post.push({ ...letter, to: 'settlement' });
      if (is(RefundRequested)) this.owed.push(read(RefundRequested));
      if (is(CoinsRequested, PrintRequested)) {
        const { orderNo, round, coins, impressions } = read(
          is(CoinsRequested) ? CoinsRequested : PrintRequested,
        );
        this.requests.push({ orderNo, round, ordered: coins ?? impressions });
      }
    }
  }

  /** Newest first, until nothing is on its way. */
  async drain() {
    for (await this.collect(); this.post.length > 0; await this.collect()) {
      await this.carry(this.post.length - 1);
    }
  }

  async wallet() {
    const request = { scope: { customer: this.customer }, limit: 1 };
    return (await this.shop.bed.bus.demand(Wallets.listWallets, request)).wallets.at(0);
  }

  private send({ subject, schema, consumers }: EventContract, event: object) {
    const letter = { id: randomUUID(), subject, body: encode(schema, event) };
    this.post.push(...consumers.map((to) => ({ ...letter, to })));
  }
}
