import { fence } from '#test/restore';
import { payment } from '../src/index.js';
import { Fixture } from './fixture.js';

const f = new Fixture();

/** WeChat has paid ¥3 as the order's first refund, and the database knows nothing of it. */
async function forgottenRefund() {
  const { orderNo, payPackage } = await f.paid();
  await f.refund(orderNo);
  await f.expectRefunded(orderNo, [300]);
  await f.service.database.query(
    `WITH gone AS (DELETE FROM refund WHERE order_no = $1)
     UPDATE attempt SET refund_fen = 0 WHERE order_no = $1`,
    [orderNo],
  );
  return { orderNo, payPackage };
}

it.each([
  ['the same', 300, 300, []],
  ['more', 1000, 1000, []],
  ['less', 200, 300, ['refund_mismatch']],
])('pays no fen twice when %s is refunded after a restore', async (_, amountFen, inAll, alerts) => {
  const { orderNo, payPackage } = await forgottenRefund();
  await fence(f.bed, payment);

  await f.refund(orderNo, { amountFen });

  await f.expectRefunded(orderNo, [300, amountFen]);
  expect(await f.wechat.payment(payPackage)).toMatchObject({ refundedFen: inAll });
  expect((await f.alerts(`${orderNo}R1`)).map(({ kind }) => kind)).toEqual(alerts);
});

it('sends nothing more if no restore explains the other amount', async () => {
  const { orderNo, payPackage } = await forgottenRefund();

  await f.refund(orderNo, { amountFen: 1000 });

  await f.expectAlert(`${orderNo}R1`, 'refund_mismatch');
  expect(await f.owed(orderNo)).toHaveLength(1);
  expect(await f.wechat.payment(payPackage)).toMatchObject({ refundedFen: 300 });
});
