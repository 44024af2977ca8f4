import { PaymentCloseRequested } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { APP_ID, Fixture, MCH_ID } from './fixture.js';
import { errorReply, lostReply, unreachable } from './wire.js';

const f = new Fixture({ WECHAT_OVERDUE_MS: '10' });

const close = (orderNo: string) =>
  f.bed.deliver(f.service, PaymentCloseRequested, { orderNo, tenantId: f.tenantId });

const expectAnswer = (orderNo: string, answer: 'closed' | 'succeeded') =>
  eventually(async () => {
    const expected = { closed: [], succeeded: [], [answer]: [{ orderNo }] };
    expect(await f.announced(orderNo)).toMatchObject(expected);
  });

const expectAttemptClosed = (orderNo: string) =>
  eventually(async () => {
    const statement = 'SELECT state, due_at FROM attempt WHERE order_no = $1';
    expect(await f.service.database.query(statement, [orderNo])).toEqual([
      { state: 'closed', due_at: null },
    ]);
  });

it('closes an unpaid order at WeChat, once, however often it is asked', async () => {
  const { order, orderNo, payPackage } = await f.payable();
  await Promise.all([close(orderNo), close(orderNo)]);
  await expectAnswer(orderNo, 'closed');
  await close(orderNo);

  await expectAnswer(orderNo, 'closed');
  await expect(f.wechat.pay(payPackage)).rejects.toMatchObject({ code: 'order_closed' });
  expect(await f.prepay(order)).toMatchObject({ kind: 'conflict', code: 'order_closed' });
});

it('leaves a paid order alone', async () => {
  const { orderNo } = await f.paid();
  await close(orderNo);

  await expectAnswer(orderNo, 'succeeded');
  expect(f.wire.requests('close', orderNo)).toEqual([]);
});

it.each([
  ['as the sandbox does', undefined],
  ['with a code that we do not know', errorReply(400, 'SOMETHING_NEW')],
])('finds a payment that beat the close, which WeChat refuses %s', async (_, refusal) => {
  const { orderNo, payPackage } = await f.payable();
  f.wire.spoil('close', orderNo, async (forward) => {
    await f.wechat.pay(payPackage, 0);
    return refusal ? refusal(forward) : forward();
  });
  await close(orderNo);
  await expectAnswer(orderNo, 'succeeded');
});

it('learns by query that a close whose reply was lost has worked', async () => {
  const { orderNo } = await f.payable();
  f.wire.spoil('close', orderNo, lostReply);
  await close(orderNo);
  await expectAnswer(orderNo, 'closed');
});

it.each([
  ['fails', errorReply(500, 'SYSTEM_ERROR')],
  ['answers an unsigned 204', () => ({ status: 204, headers: {}, body: '' })],
])('announces nothing while the close %s, and tells staff', async (_, fault) => {
  const { order, orderNo } = await f.payable();
  const mend = f.wire.spoil('close', orderNo, fault);
  await close(orderNo);
  await eventually(() => expect(f.wire.requests('close', orderNo).length).toBeGreaterThan(3));

  expect(await f.alerts(orderNo)).toMatchObject([{ kind: 'payment_stuck' }]);
  expect((await f.announced(orderNo)).closed).toEqual([]);
  expect(await f.prepay(order)).toMatchObject({ code: 'order_closed' });
  mend();
  await expectAnswer(orderNo, 'closed');
});

it('does not believe that an order which was payable does not exist', async () => {
  const { orderNo } = await f.payable();
  f.wire.spoil('close', orderNo, errorReply(404, 'ORDER_NOT_EXIST'));
  f.wire.spoil('query', orderNo, errorReply(404, 'ORDER_NOT_EXIST'));
  await close(orderNo);

  await eventually(async () => {
    expect(await f.alerts(orderNo)).toMatchObject([{ kind: 'payment_stuck' }]);
  });
  expect((await f.announced(orderNo)).closed).toEqual([]);
});

it('leaves a tombstone for an order that it has not heard of', async () => {
  const order = f.order();
  await close(order.orderNo);

  await expectAnswer(order.orderNo, 'closed');
  expect(await f.prepay(order)).toMatchObject({ code: 'order_closed' });
  expect(f.wire.requests('prepay', order.orderNo)).toEqual([]);
});

it('needs no word from WeChat to close an order that never became payable', async () => {
  const order = f.order();
  const { orderNo } = order;
  f.wire.spoil('prepay', orderNo, lostReply);
  const mend = f.wire.spoil('close', orderNo, unreachable);
  await f.prepay(order);
  await close(orderNo);
  await expectAnswer(orderNo, 'closed');

  mend();
  await expectAttemptClosed(orderNo);
  await expectAnswer(orderNo, 'closed');
});

it('closes again when a prepay reaches WeChat after the close found nothing there', async () => {
  const order = f.order();
  const { orderNo } = order;
  let payPackage = '';
  f.wire.spoil('prepay', orderNo, async (forward) => {
    await close(orderNo);
    await expectAttemptClosed(orderNo);
    const reply = await forward();
    payPackage = `prepay_id=${JSON.parse(reply.body).prepay_id}`;
    return reply;
  });

  expect(await f.prepay(order)).toMatchObject({ code: 'order_closed' });
  await eventually(async () => {
    expect(await f.wechat.payment(payPackage)).toMatchObject({ tradeState: 'CLOSED' });
  });
  await expectAttemptClosed(orderNo);
  await expectAnswer(orderNo, 'closed');
});

it('still announces money that WeChat reports after the close', async () => {
  const { orderNo } = await f.payable();
  await close(orderNo);
  await expectAnswer(orderNo, 'closed');

  const notice = f.notice('TRANSACTION.SUCCESS', {
    mchid: MCH_ID,
    appid: APP_ID,
    out_trade_no: orderNo,
    transaction_id: '4200000001',
    trade_state: 'SUCCESS',
    success_time: '2026-12-25T13:29:35+08:00',
    amount: { total: 1000, currency: 'CNY' },
  });
  expect(await f.notify(notice)).toEqual({ status: 204 });
  expect((await f.announced(orderNo)).succeeded).toHaveLength(1);
});
