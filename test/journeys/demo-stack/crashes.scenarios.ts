import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '#test/eventually';
import { tempDir } from '#test/temp';
import type { Customer, PlacedOrder } from '../../../cli/src/demo/customer.js';
import { SECURITY_FILE } from '../../../cli/src/servers/mosquitto.js';
import { SimulatedBoard } from '../../../sandbox/src/index.js';
import { stack } from './stack.js';

const COINS = 10;
const PATIENT = { timeoutMs: 60_000, intervalMs: 100 };

type Moment = `${'coin' | 'receipt'} ${number}` | 'ack';

let customer: Customer;
let board: SimulatedBoard;

let sale: ReturnType<typeof newSale>;
let sales = 0;
/** A stopped process would outlive a failed test. */
const frozen = new Set<number>();

/** What the board has done and heard in a sale, and what is to happen in its midst. */
function newSale() {
  const traps = new Map<Moment, () => void>();
  return { coins: 0, receipts: 0, commandIds: new Set<string>(), traps };
}

/** Springs the moment's trap, once. It runs before the board takes its next step. */
function reach(moment: Moment): boolean {
  sale.traps.get(moment)?.();
  return sale.traps.delete(moment);
}

async function plugIn() {
  customer = await stack.logIn('player');
  board = new SimulatedBoard({
    ...stack.spareBoards[0],
    mqttUrl: stack.mqttUrl,
    dir: tempDir('board'),
    tap: {
      connected() {},
      disconnected() {},
      dropped: () => reach(`coin ${++sale.coins}`),
      says({ t }) {
        if (t === 'receipt') reach(`receipt ${++sale.receipts}`);
        return true;
      },
      hears(_payload, message) {
        if (message?.t === 'dispense') sale.commandIds.add(message.id);
        // A redelivered receipt of an earlier sale is acknowledged too.
        const isOwnAck = message?.t === 'ack' && sale.commandIds.has(message.id);
        return !(isOwnAck && reach('ack'));
      },
    },
  });
  board.adjust({ coinMs: 30 });
}

function victim(name: string) {
  const pid = stack.currentPids()[name];
  const revivals = () => stack.output().split(`${name} is back.`).length;
  const before = revivals();
  return {
    /** Whatever it is sent from now on dies with it. */
    freeze() {
      process.kill(pid, 'SIGSTOP');
      frozen.add(pid);
    },
    kill() {
      process.kill(pid, 'SIGKILL');
      frozen.delete(pid);
    },
    replaced: () =>
      eventually(() => {
        expect(revivals()).toBe(before + 1);
        expect(stack.currentPids()[name]).not.toBe(pid);
      }, PATIENT),
  };
}

const order = () =>
  eventually(() => customer.orderCoins(stack.spareBoards[0].code, COINS), PATIENT);
const pay = ({ payParams }: PlacedOrder) => stack.sandbox.pay(payParams.package);
const steps = async ({ orderNo }: PlacedOrder) =>
  (await stack.staffOrder(orderNo)).timeline.map(({ step }) => step);

const expectPaid = ({ orderNo }: PlacedOrder) =>
  eventually(async () => {
    expect(await customer.api.get(`/v1/orders/${orderNo}`)).toMatchObject({ payment: 'paid' });
  });
const expectSendBegun = (placed: PlacedOrder) =>
  eventually(async () => expect(await steps(placed)).toContain('command_sent'));

async function expectDeliveredOnce(placed: PlacedOrder) {
  const { orderNo, payParams } = placed;
  sales += 1;
  await stack.settled(orderNo);
  await eventually(() => expect(board.view().unacknowledged).toEqual([]), PATIENT);

  expect([...sale.traps.keys()]).toEqual([]);
  expect(sale.coins).toBe(COINS);
  // The board's memory hides a repeat, but only under the same id.
  expect(sale.commandIds.size).toBe(1);
  expect(board.view().payouts.map(({ coins }) => coins)).toEqual(Array(sales).fill(COINS));

  const settled = await stack.staffOrder(orderNo);
  expect(settled).toMatchObject({ payment: 'paid', fulfilment: 'delivered', delivered: COINS });
  expect(settled.earnings?.map(({ amountFen }) => amountFen)).toEqual([300, 100, 50, 550]);
  const once = ['command_created', 'receipt_accepted', 'order_delivered', 'earnings_booked'];
  expect((await steps(placed)).filter((step) => once.includes(step))).toEqual(once);
  expect(await stack.sandbox.payment(payParams.package)).toMatchObject({ refundedFen: 0 });
  // With no command open, nothing more can be sent.
  expect(await stack.staff.get(`/admin/v1/boards/${board.view().imei}`)).toMatchObject({
    unanswered: null,
    waitingCount: 0,
  });
}

describe('the spare board', () => {
  beforeAll(plugIn);
  beforeEach(() => {
    sale = newSale();
  });
  afterEach(() => {
    for (const pid of frozen) process.kill(pid, 'SIGKILL');
    frozen.clear();
  });
  afterAll(() => board?.stop());

  describe.each(['mosquitto', 'mqtt-bridge', 'device-command'])('when %s is killed', (name) => {
    it('delivers a paid order that was yet to be sent', async () => {
      const [target, placed] = [victim(name), await order()];
      target.freeze();
      await pay(placed);
      await (name === 'device-command' ? expectPaid(placed) : expectSendBegun(placed));
      expect(sale.commandIds.size).toBe(0);
      target.kill();

      await target.replaced();
      await expectDeliveredOnce(placed);
    });

    it('delivers once if coins were dropping', async () => {
      const [target, placed] = [victim(name), await order()];
      sale.traps.set('coin 4', target.kill);
      await pay(placed);

      await target.replaced();
      await expectDeliveredOnce(placed);
    });

    it('delivers once if the receipt was on its way', async () => {
      const [target, placed] = [victim(name), await order()];
      sale.traps.set(`coin ${COINS}`, target.freeze);
      // When the board repeats itself, the first copy has gone as far as it can.
      sale.traps.set('receipt 2', target.kill);
      await pay(placed);

      await target.replaced();
      await expectDeliveredOnce(placed);
    });

    it('delivers once if the acknowledgement was lost', async () => {
      const [target, placed] = [victim(name), await order()];
      sale.traps.set('ack', target.kill);
      await pay(placed);

      await target.replaced();
      await expectDeliveredOnce(placed);
      const { items } = await stack.staff.get<{ items: { orderNo: string }[] }>(
        `/admin/v1/boards/${board.view().imei}/receipts`,
      );
      expect(items.filter(({ orderNo }) => orderNo === placed.orderNo)).toMatchObject([
        { verdict: 'repeat' },
        { verdict: 'accepted', copies: 1 },
      ]);
    });
  });

  it('delivers once when the broker is killed in mid-payout and loses its logins', async () => {
    const [target, placed] = [victim('mosquitto'), await order()];
    sale.traps.set('coin 4', () => {
      target.freeze();
      rmSync(join(stack.home, 'mosquitto', SECURITY_FILE));
      target.kill();
    });
    await pay(placed);

    await target.replaced();
    await expectDeliveredOnce(placed);
  });
});
