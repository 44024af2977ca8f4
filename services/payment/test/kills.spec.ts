import {
  PaymentClosed,
  PaymentCloseRequested,
  Payments,
  PaymentSucceeded,
  RefundRequested,
  RefundSucceeded,
} from '#libs/contracts';
import { eventually } from '#test/eventually';
import { withClient } from '../../../cli/src/servers/postgres-roles.js';
import { payment } from '../src/index.js';
import { Fixture, MCH_ID, type Order } from './fixture.js';
import { spawnPayment } from './payment-process.js';
import type { Call } from './wire.js';

const f = new Fixture({
  WECHAT_TIMEOUT_MS: '1000',
  EVENT_ACK_WAIT_MS: '1000',
  OUTBOX_CONFIRM_MS: '500',
});

let child: Awaited<ReturnType<typeof spawnPayment>>;
let databaseUrl: string;

beforeAll(async () => {
  databaseUrl = (await f.bed.environmentOf(payment)).DATABASE_URL!;
  await f.service.database.query(
    `CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql
     AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NULL; END'`,
  );
  await f.service.stop();
  child = await spawnPayment(f);
});
afterAll(() => child.kill('SIGKILL'));

/** Sets a trap, calls `begin`, and resolves when the trap has killed the service. */
type Moment = (orderNo: string, begin: () => void) => Promise<void>;

const request =
  (call: Call, reachesWeChat: boolean): Moment =>
  (orderNo, begin) =>
    new Promise((killed) => {
      f.wire.spoil(
        call,
        orderNo,
        async (forward) => {
          if (reachesWeChat) await forward();
          await child.kill('SIGKILL');
          killed();
          return undefined;
        },
        1,
      );
      begin();
    });

/**
 * A trigger stalls the transaction while the service is killed. An ordinary one runs before COMMIT
 * is sent, so all is rolled back. A deferred one runs inside COMMIT, which then completes for a
 * service that can neither answer, acknowledge nor relay.
 */
const transaction =
  (table: string, condition: string, commits: boolean): Moment =>
  (_orderNo, begin) =>
    withClient(databaseUrl, async (client) => {
      const count = async () =>
        (await client.query(`SELECT FROM ${table} AS new WHERE ${condition}`)).rows.length;
      await client.query(
        `SELECT pg_advisory_lock(7);
         CREATE CONSTRAINT TRIGGER hold AFTER INSERT ON ${table} ${commits ? 'INITIALLY DEFERRED' : ''}
         FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION hold()`,
      );
      const before = await count();
      begin();
      await eventually(async () => {
        const stalled = 'SELECT FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))';
        expect((await client.query(stalled)).rows).not.toEqual([]);
      });
      await child.kill('SIGKILL');
      await client.query('SELECT pg_advisory_unlock(7)');
      await client.query(`DROP TRIGGER hold ON ${table}`);
      expect(await count()).toBe(before + Number(commits));
    });

const beforeWeChatSees = (call: Call) =>
  [`before WeChat sees the ${call}`, request(call, false)] as const;
const beforeTheReplyTo = (call: Call) =>
  [`before the reply to the ${call}`, request(call, true)] as const;
const beforeCommitOf = (step: string) =>
  [
    `before ${step} is committed`,
    transaction('timeline_step', `new.name = '${step}'`, false),
  ] as const;
const afterCommitOf = (step: string) =>
  [
    `as soon as ${step} is committed`,
    transaction('timeline_step', `new.name = '${step}'`, true),
  ] as const;
const beforeAcknowledging = [
  'before it acknowledges the request',
  transaction('inbox', 'true', true),
] as const;

/** Runs `story`, during which the service is killed at that moment and started again. */
async function killDuring<T>(story: () => Promise<T>, moment: Moment, orderNo: string): Promise<T> {
  let told!: Promise<T>;
  await moment(orderNo, () => void (told = story()));
  child = await spawnPayment(f);
  return told;
}

/** A customer who taps again until it works. */
function insist(order: Order) {
  return eventually(
    async () => {
      const { payParams } = await f.bed.bus.demand(Payments.prepay, order, { timeoutMs: 3_000 });
      return payParams!.package;
    },
    { timeoutMs: 60_000, intervalMs: 200 },
  );
}

/** Waits until nothing is left to do for the order, and gives all that was announced about it. */
async function settled(orderNo: string) {
  await withClient(databaseUrl, (client) =>
    eventually(async () => {
      const { rows } = await client.query(
        `SELECT 'attempt' FROM attempt WHERE order_no = $1 AND due_at IS NOT NULL
         UNION SELECT 'refund' FROM refund WHERE order_no = $1 AND state <> 'succeeded'
         UNION SELECT 'outbox' FROM outbox WHERE sends = 0`,
        [orderNo],
      );
      expect(rows).toEqual([]);
    }),
  );
  await f.bed.link.connection.flush();
  return {
    paid: f.bed.events(PaymentSucceeded, { orderNo }).map((event) => event.transactionId),
    closed: f.bed.events(PaymentClosed, { orderNo }).length,
    refunded: f.bed.events(RefundSucceeded, { orderNo }).map((event) => event.amountFen),
  };
}

describe('a sale loses no payment when the service is killed', () => {
  it.each([
    beforeWeChatSees('prepay'),
    beforeTheReplyTo('prepay'),
    afterCommitOf('payment_opened'),
    beforeCommitOf('payment_received'),
    afterCommitOf('payment_received'),
  ])('%s', async (_, moment) => {
    const order = f.order();
    const { orderNo } = order;
    const { transactionId } = await killDuring(
      async () => f.wechat.pay(await insist(order)),
      moment,
      orderNo,
    );

    expect(await settled(orderNo)).toEqual({ paid: [transactionId], closed: 0, refunded: [] });
    expect(await f.wechat.requests(`${orderNo}-2`)).toEqual([]);
  });

  it.each([beforeWeChatSees('query'), beforeTheReplyTo('query')])(
    '%s, with no notification',
    async (_, moment) => {
      const order = f.order();
      const release = f.wire.spoil('query', order.orderNo, () => undefined);
      const { transactionId } = await f.wechat.pay(await insist(order), 0);
      await killDuring(() => Promise.resolve(release()), moment, order.orderNo);

      expect(await settled(order.orderNo)).toEqual({
        paid: [transactionId],
        closed: 0,
        refunded: [],
      });
    },
  );
});

describe('a close gets one answer when the service is killed', () => {
  it.each([
    beforeAcknowledging,
    beforeWeChatSees('close'),
    beforeTheReplyTo('close'),
    afterCommitOf('payment_closed'),
  ])('%s', async (_, moment) => {
    const order = f.order();
    const { orderNo, tenantId } = order;
    const payPackage = await insist(order);
    await killDuring(
      () => f.bed.send(PaymentCloseRequested, { orderNo, tenantId }),
      moment,
      orderNo,
    );

    expect(await settled(orderNo)).toEqual({ paid: [], closed: 1, refunded: [] });
    expect(await f.wechat.payment(payPackage)).toMatchObject({ tradeState: 'CLOSED' });
  });
});

describe('a refund is paid once when the service is killed', () => {
  async function refundDuring(moment: Moment, meanwhile?: (refundNo: string) => Promise<unknown>) {
    const order = f.order();
    const { orderNo, tenantId } = order;
    const payPackage = await insist(order);
    await f.wechat.pay(payPackage);
    await settled(orderNo);
    // A part only, so that WeChat would pay a second refund if it were asked for one.
    const refund = { refundNo: `${orderNo}R1`, orderNo, tenantId, amountFen: 300, reason: '' };
    await killDuring(
      async () => {
        await f.bed.send(RefundRequested, refund);
        await meanwhile?.(refund.refundNo);
      },
      moment,
      orderNo,
    );

    expect(await settled(orderNo)).toMatchObject({ refunded: [300] });
    const { refunds } = await f.wechat.payment(payPackage);
    return refunds.map(({ status, amountFen }) => `${status} ${amountFen}`);
  }

  it.each([
    beforeAcknowledging,
    beforeWeChatSees('refund'),
    beforeTheReplyTo('refund'),
    afterCommitOf('refund_paid'),
  ])('%s', async (_, moment) => {
    await f.wechat.adjustMerchant(MCH_ID, { refundNotifications: 0 });
    expect(await refundDuring(moment)).toEqual(['SUCCESS 300']);
  });

  // WeChat pays only once the refund is stored as accepted. Otherwise a request that timed out would
  // be answered SUCCESS when it is repeated, and these moments would never come.
  it.each([
    afterCommitOf('refund_accepted'),
    beforeWeChatSees('refund_query'),
    beforeTheReplyTo('refund_query'),
  ])('%s', async (_, moment) => {
    await f.wechat.adjustMerchant(MCH_ID, { refunds: 'processing', refundNotifications: 0 });
    const pay = async (refundNo: string) => {
      const accepted = `SELECT FROM refund WHERE refund_no = $1 AND state = 'processing'`;
      await withClient(databaseUrl, (client) =>
        eventually(async () => expect((await client.query(accepted, [refundNo])).rowCount).toBe(1)),
      );
      await f.wechat.settleRefund(refundNo, { status: 'SUCCESS' });
    };
    expect(await refundDuring(moment, pay)).toEqual(['SUCCESS 300']);
  });

  it.each([afterCommitOf('refund_renumbered')])('%s', async (_, moment) => {
    await f.wechat.adjustMerchant(MCH_ID, { refunds: 'processing' });
    const close = async (refundNo: string) => {
      await eventually(async () => expect(await f.received('refund', refundNo)).not.toEqual([]));
      await f.wechat.adjustMerchant(MCH_ID, { refunds: 'succeed' });
      await f.wechat.settleRefund(refundNo, { status: 'CLOSED' });
    };
    expect(await refundDuring(moment, close)).toEqual(['CLOSED 300', 'SUCCESS 300']);
  });
});
