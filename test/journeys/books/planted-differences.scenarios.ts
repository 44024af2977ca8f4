import { eventually } from '#test/eventually';
import { problem } from '../../../services/admin/test/office.js';
import { ScriptedBoard } from '../../boards/scripted-board.js';
import {
  balances,
  buy,
  door,
  expectDifferences,
  expectOrder,
  explain,
  made,
  orderCoins,
  owner,
  repair,
  stack,
  today,
} from './business-day.js';

// Faults are planted behind the services' backs.

describe('a planted difference', () => {
  it('in the earnings and the ledger is named, opened once, and repaired', async () => {
    const orderNo = await buy(await orderCoins());
    await expectDifferences([]);
    const before = await balances(orderNo);
    for (const table of ['ledger_entry', 'earning', 'sale']) {
      await door.query(`DELETE FROM scanvend_settlement.${table} WHERE order_no = $1`, orderNo);
    }

    const expected = [
      {
        comparison: 'earnings',
        orderNo,
        left: {
          source: 'order',
          says: 'demo-city ¥1.00, demo-district ¥3.00, demo-province ¥0.50, operator ¥5.50',
        },
        right: { source: 'ledger', says: 'nothing earned' },
        nextStep: expect.stringContaining('Repair this'),
        state: 'open',
      },
      {
        comparison: 'ledger',
        orderNo,
        left: { says: '¥10.00 received' },
        right: { says: '¥0.00 received' },
      },
    ];
    const found = await expectDifferences(expected);
    expect(await expectDifferences(expected)).toEqual(found);
    await eventually(async () => {
      const { items } = (await owner.get('alerts')).body;
      expect(items.filter(({ kind }) => kind === 'differences_found')).toMatchObject([
        { count: 1 },
      ]);
    });

    await repair(found[1]);
    await expectDifferences([]);
    expect(await balances(orderNo)).toEqual(before);
    expect(
      (await owner.get(`differences?orderNo=${orderNo}&state=repaired`)).body.items,
    ).toHaveLength(2);
    await eventually(async () => {
      const { items } = (await owner.get('alerts?kind=differences_found')).body;
      expect(items).toMatchObject([{ state: 'cleared' }]);
    });
  });

  it('between the bill and a payment that was never heard of is repaired by asking WeChat', async () => {
    const { orderNo, payParams } = await orderCoins();
    await door.query(
      `UPDATE scanvend_payment.attempt SET due_at = now() + interval '1 day' WHERE order_no = $1`,
      orderNo,
    );
    await stack.sandbox.pay(payParams.package, 0);

    const [difference] = await expectDifferences([
      {
        comparison: 'bill',
        kind: 'payment_not_recorded',
        orderNo,
        left: { source: 'bill', says: '¥10.00 paid' },
      },
    ]);
    await repair(difference);
    await stack.settled(orderNo);
    await expectDifferences([]);
  });

  it("in a refund's amount stays open until it is explained, and opens again if it changes", async () => {
    const setAmount = (fen: number) =>
      door.query(
        'UPDATE scanvend_payment.refund SET amount_fen = $2 WHERE refund_no = $1',
        `${made.jammed}R1`,
        fen,
      );
    const expected = (yuan: string) => [
      { kind: 'money_not_as_booked', orderNo: made.jammed },
      { comparison: 'payments', kind: 'order_refund_differs', left: { says: `${yuan} refunded` } },
      { comparison: 'bill', kind: 'refund_not_as_billed', right: { says: `${yuan} refunded` } },
    ];
    await setAmount(301);
    const found = await expectDifferences(expected('¥3.01'));
    expect((await owner.post(`differences/${found[2].id}/repair`)).body.state).toBe('open');
    for (const difference of found) await explain(difference);
    await expectDifferences([]);
    expect(await owner.confirm(`differences/${found[0].id}/explain`)).toEqual(
      problem(409, 'difference_closed'),
    );

    await setAmount(302);
    await expectDifferences(expected('¥3.02'));
    await setAmount(300);
    await expectDifferences([]);
  });

  it('between paid orders and their commands and jobs is never repaired by more output', async () => {
    const [{ order_no: print }] = await door.query(
      'DELETE FROM scanvend_print_dispatch.job RETURNING order_no',
    );
    const coins = await buy(await orderCoins());
    const setCount = (count: number) =>
      door.query(
        'UPDATE scanvend_device_command.command SET coins = $2 WHERE order_no = $1',
        coins,
        count,
      );
    await setCount(11);

    const [missing] = await expectDifferences([
      { comparison: 'requests', kind: 'output_missing', orderNo: print },
      { comparison: 'requests', kind: 'output_not_ordered', orderNo: coins },
    ]);
    await setCount(10);
    expect((await owner.post(`differences/${missing.id}/repair`)).body.state).toBe('open');
    await explain(missing);
    await expectDifferences([]);
    expect(await stack.printouts(0)).toEqual([3]);
  });

  it("between a board's result and its order is repaired, or left to a person", async () => {
    const orderNo = await buy(await orderCoins());
    const change = (columns: string) =>
      door.query(`UPDATE scanvend_order.orders SET ${columns} WHERE order_no = $1`, orderNo);
    await change('delivered = 9');
    await expectDifferences([
      {
        comparison: 'deliveries',
        kind: 'delivery_differs',
        orderNo,
        right: { says: 'delivered, with 9 of 10' },
      },
    ]);

    await change(`fulfilment = 'in_progress', delivered = 0, delivered_fen = 0, sold_fen = 0`);
    const [, unheard] = await expectDifferences([
      { kind: 'earnings_differ', orderNo },
      { comparison: 'deliveries', kind: 'result_not_recorded', orderNo },
    ]);
    await repair(unheard);
    await expectOrder(orderNo, { fulfilment: 'delivered', delivered: 10 });
    await expectDifferences([]);
  });

  it("in a wallet's balance or lots is found", async () => {
    const add = (coins: number) =>
      door.query('UPDATE scanvend_order.wallet SET available_coins = available_coins + $1', coins);
    await add(3);
    const [difference] = await expectDifferences([
      {
        comparison: 'wallets',
        subject: made.walletId,
        left: { says: '3 coins and 0 frozen, worth ¥0.00' },
        right: { says: '0 coins and 0 frozen, worth ¥0.00' },
      },
    ]);
    await add(-3);
    await repair(difference);

    const setLots = (coins: number) =>
      door.query('UPDATE scanvend_order.wallet_lot SET bonus_coins = $1', coins);
    await setLots(1);
    const [drift] = await expectDifferences([
      { kind: 'wallet_lots_differ', subject: made.walletId },
    ]);
    await setLots(0);
    await repair(drift);
  });

  it("in a board's counter is found", async () => {
    const { imei } = stack.boards[0];
    const { out } = await stack.sandbox.board(imei);
    const rotated = await owner.confirm(`boards/${imei}/rotate-secret`);
    const board = await ScriptedBoard.connect({
      imei,
      secret: rotated.body.secret,
      mqttUrl: stack.mqttUrl,
    });
    await board.say({ t: 'status', journal: 'j', state: 'ready', out: out + 2, cash: 0 });

    const [difference] = await expectDifferences([
      {
        comparison: 'counters',
        subject: `${imei} ${today}`,
        left: { source: 'board', says: `${out + 2} put out, from 0 to ${out + 2}` },
        right: { source: 'device-command', says: `${out} put out` },
      },
    ]);
    board.cut();
    await explain(difference);
    await expectDifferences([]);
  });
});
