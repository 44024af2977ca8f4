import { makePdf } from '#test/pdf';
import {
  balances,
  buy,
  customer,
  door,
  expectDifferences,
  expectOrder,
  made,
  orderCoins,
  owner,
  stack,
  today,
} from './business-day.js';

const GROUNDS = { reason: 'The customer complained', evidence: 'Camera 2' };

describe('a clean day', () => {
  it('has no differences, after sales and refunds of every kind', async () => {
    const file = { name: 'a.pdf', content: new Blob([await makePdf({ pages: 3 })]) };
    const { id } = await customer.upload(file);
    const print = await buy(await customer.orderPrint(stack.printers[0].code, id));
    await owner.confirm(`orders/${print}/refund-delivered`, GROUNDS);

    await stack.sandbox.adjustBoard(stack.boards[1].imei, { jamAfter: 7 });
    made.jammed = await buy(await customer.orderCoins(stack.boards[1].code, 10));
    await expectOrder(made.jammed, { refundedFen: 300 });
    await owner.confirm(`orders/${made.jammed}/refund-delivered`, { ...GROUNDS, amountFen: 200 });

    const machineCode = stack.boards[0].code;
    const topUp = await customer.order({ machineCode, topUpId: 'top-up-20' });
    await stack.sandbox.pay(topUp.payParams.package);
    await expectOrder(topUp.orderNo, { fulfilment: 'delivered' });
    const spend = await customer.order({ machineCode, walletCoins: 5 });
    await stack.settled(spend.orderNo);
    const { wallet } = await customer.api.get(`/v1/machines/${machineCode}`);
    await customer.api.post(`/v1/wallets/${wallet.id}/refund`, { expectedAmountFen: 1_500 });
    made.walletId = wallet.id;
    await orderCoins();

    await expectDifferences([]);
    await expectOrder(made.jammed, { refundedFen: 500 });
    await expectOrder(topUp.orderNo, { refundedFen: 1_500 });
    await expectOrder(print, { payment: 'refunded', earnings: Array(4).fill({ amountFen: 0 }) });
    await expectDifferences([]);
    expect(await balances(spend.orderNo)).toMatchObject({
      [wallet.id]: 500,
      'demo-district': -150,
    });
  });

  it('is booked as the manual works it out, however often it is reconciled', async () => {
    const runs = await Promise.all(
      [1, 2, 3].map(() => owner.post('reconciliations', { date: today })),
    );
    expect(runs.map(({ body }) => body.differences)).toEqual([[], [], []]);
    expect(await balances(made.jammed)).toEqual({
      wechat: 497,
      prepaid: 0,
      'demo-district': -150,
      'demo-city': -50,
      'demo-province': -25,
      operator: -275,
      fees: 3,
    });
  });

  it('shares an order as it was placed, although its machine has moved since', async () => {
    const move = (storeId: string) =>
      owner.confirm('machines/arcade-a1/move', { reason: 'Moved', storeId });
    const beneficiaries = async (orderNo: string) =>
      (await stack.staffOrder(orderNo)).earnings?.map(({ amountFen }) => amountFen);
    await owner.put('stores/own', { tenantId: 'demo', name: '=1+1' });

    const before = await orderCoins();
    await move('own');
    const after = await orderCoins();
    await move('store-a');
    expect(await beneficiaries(await buy(before))).toEqual([300, 100, 50, 550]);
    expect(await beneficiaries(await buy(after))).toEqual([1_000]);
    await expectDifferences([]);
  });

  it('counts an order whose payment is held up as in flight, and not as a difference', async () => {
    const { orderNo, payParams } = await orderCoins();
    await door.open(async (client) => {
      await client.query('BEGIN');
      await client.query('SELECT FROM scanvend_order.orders WHERE order_no = $1 FOR UPDATE', [
        orderNo,
      ]);
      await stack.sandbox.pay(payParams.package);
      const { body } = await owner.post('reconciliations', { date: today });
      expect(body).toMatchObject({ inFlight: 1, differences: [], complete: false });
    });
    await stack.settled(orderNo);
    await expectDifferences([]);
  });
});
