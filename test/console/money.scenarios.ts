import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { create, toBinary } from '@bufbuild/protobuf';
import { addDays, AlertRaised, dayOf, startOfDay, toTimestamp } from '#libs/contracts';
import { BackDoor } from '#test/back-door';
import { eventually } from '#test/eventually';
import { office, type Shop } from './desk.js';

// No interface makes history or a fault, so those are planted, in the scenario's own tenant.
const plant = (statement: string, ...values: unknown[]) =>
  new BackDoor(office.stack.home).query(statement, ...values);

const LEDGER = 'scanvend_settlement.ledger_entry';

const SCENARIO_MS = 60_000;

/** Today in Beijing, once enough of it is left for a scenario whose books must be of one day. */
function dayWithTimeLeft() {
  const check = () => {
    const now = new Date();
    const midnight = startOfDay(addDays(dayOf(now), 1));
    expect(midnight.getTime() - now.getTime()).toBeGreaterThan(SCENARIO_MS);
    return dayOf(now);
  };
  return eventually(check, { timeoutMs: 2 * SCENARIO_MS });
}

/** A ¥10 sale, booked in a month that is past its holding period. */
async function sellLongAgo(shop: Shop) {
  const orderNo = await shop.sell();
  const at = new Date(Date.now() - 70 * 86_400_000);
  const month = dayOf(at).slice(0, 7);
  await eventually(async () => {
    const move = `UPDATE ${LEDGER} SET at = $2, month = $3 WHERE order_no = $1 RETURNING kind`;
    expect(await plant(move, orderNo, at, month)).toContainEqual({ kind: 'payment' });
  });
  return { orderNo, month };
}

describe('money screens', () => {
  it('lists a refund until it is paid, and has WeChat asked again', async () => {
    const shop = await office.shop();
    const [orderNo, desk] = await Promise.all([shop.sell(), shop.desk('platform_admin')]);
    await office.stack.sandbox.adjustMerchant(shop.mchId, { refunds: 'abnormal' });
    const grounds = { reason: '顾客投诉', evidence: '监控', amountFen: 350 };
    await shop.api.post(`/orders/${orderNo}/refund-delivered`, grounds);

    await desk.open('/refunds');
    await desk.expectText('¥3.50 退款异常 顾客的账户无法收款', desk.row(orderNo));
    await desk.shoot('refunds');
    await desk.click('重试退款');
    await desk.fill({ 核实依据: '商户平台截图' });
    await desk.giveReason('已在商户平台处理');
    await desk.expectText('核实依据 商户平台截图', desk.dialog);
    await desk.shoot('refunds-retry');
    await desk.confirm();

    await desk.expectNoDialog();
    const audit = await shop.api.get<{ items: object[] }>('/audit');
    expect(audit.items[0]).toMatchObject({
      action: 'refund.retry',
      outcome: 'succeeded',
      evidence: '商户平台截图',
    });

    const owed = await shop.api.get<{ items: { outRefundNo: string }[] }>('/refunds');
    await office.stack.sandbox.settleRefund(owed.items[0].outRefundNo, { status: 'SUCCESS' });
    await shop.expectOrder(orderNo, { refundedFen: 350 });
    await desk.page.reload();
    await desk.expectText('没有待退的款项');
    await desk.shoot('refunds-empty');
  });

  it('reconciles a day, repairs one difference and explains another', async () => {
    const today = await dayWithTimeLeft();
    const shop = await office.shop();
    const [orderNo, desk] = await Promise.all([shop.sell(), shop.desk('platform_admin')]);
    await plant('UPDATE scanvend_order.orders SET delivered = 9 WHERE order_no = $1', orderNo);
    await eventually(async () => {
      const lose = `DELETE FROM ${LEDGER} WHERE order_no = $1 AND kind = 'payment' RETURNING kind`;
      expect(await plant(lose, orderNo)).not.toEqual([]);
    });

    await desk.open('/reconciliation');
    await desk.expectText('没有待处理的差异');
    await desk.click('立即对账');
    await desk.fill({ 日期: today });
    await desk.shoot('reconcile');
    await desk.field('日期').press('Tab');
    await desk.click('立即对账', desk.dialog);
    await desk.expectText('2 条差异 尚未对完', desk.dialog);
    await desk.shoot('reconciled');
    await desk.dialog.getByText('关闭', { exact: true }).click();

    const miscounted = desk.row('订单的交付数量与机器记录不符');
    await desk.expectText(/出币记录.*10.*订单.*9 of 10/, miscounted);
    expect(await desk.button('尝试修复', miscounted).count()).toBe(0);
    await desk.shoot('differences');
    await desk.click('说明并关闭', miscounted);
    await desk.giveReason('监控显示出了 10 枚');
    await desk.shoot('difference-explain');
    await desk.confirm();
    await desk.click('尝试修复', desk.row('账簿与实际收付不符'));
    await desk.expectText('没有待处理的差异');

    await desk.screen.getByText('已说明').click();
    await desk.expectText('监控显示出了 10 枚', miscounted);
    expect(desk.path).toBe('/reconciliation?state=explained');
    await desk.page.getByRole('tab', { name: '每日对账' }).click();
    await desk.expectText('尚未对完', desk.row(today).first());
    await desk.shoot('runs');
  });

  it('closes a month, pays a reseller once though a reply is lost, and undoes it', async () => {
    const shop = await office.shop();
    const [{ orderNo, month }, desk] = await Promise.all([sellLongAgo(shop), shop.desk('finance')]);
    await desk.open('/statements');
    await desk.click('结账', desk.row(month));
    await desk.giveReason('月结');
    await desk.expectText('应付代理商 ¥0.00 ¥0.00 ¥4.00 贷 ¥4.00', desk.dialog);
    await desk.shoot('month-close');
    await desk.confirm();
    await desk.expectText('已结账', desk.row(month).last());
    await desk.shoot('months');

    await desk.screen.getByRole('link', { name: month }).click();
    await desk.expectText(`${shop.store.name} 1 ¥10.00 ¥0.00 ¥10.00`);
    await desk.shoot('month');
    await desk.page.getByRole('tab', { name: '分录' }).click();
    await desk.expectText('微信商户账户 ¥10.00');
    await desk.shoot('month-journal');
    await desk.page.getByRole('tab', { name: '门店' }).click();
    await desk.screen.getByRole('link', { name: shop.store.name }).click();
    await desk.expectText('运营方 ¥10.00 的 60% ¥6.00');
    await desk.shoot('store-statement');
    const file = await desk.download('导出 CSV');
    expect(file.name).toBe(`${shop.store.name} · ${month} 对账单.csv`);
    expect(readFileSync(file.path, 'utf8')).toContain(orderNo);

    await desk.go('代理商付款');
    await desk.expectText('¥3.00 ¥0.00 ¥3.00', desk.row(shop.reseller.name));
    await desk.shoot('balances');
    await desk.click('登记付款', desk.row(shop.reseller.name));
    await desk.fill({ 金额: '1.105', 银行流水号: '0012345' });
    await desk.expectText('最多两位小数', desk.dialog);
    await desk.shoot('payout');
    await desk.fill({ 金额: '1.10' });
    await desk.giveReason('上月分成');
    await desk.page.route('**/payouts/*', (route) => route.fetch().then(() => route.abort()), {
      times: 1,
    });
    await desk.confirm();
    await desk.expectText('不确定这次操作是否已经生效', desk.dialog);
    await desk.shoot('payout-unknown');
    await desk.click('再提交一次');
    await desk.expectText('这一笔已经记过', desk.dialog);
    await desk.shoot('payout-repeat');
    await desk.confirm();
    await desk.expectNoDialog();
    await desk.expectText('¥1.90 ¥0.00 ¥1.90', desk.row(shop.reseller.name));

    await desk.page.getByRole('tab', { name: '付款记录' }).click();
    await desk.click('冲销', desk.row('0012345'));
    await desk.giveReason('银行退回');
    await desk.shoot('payout-undo');
    await desk.confirm();
    await desk.expectText('¥1.10 ¥1.10 0012345');
    await desk.shoot('payouts');
  });

  it("records a bonus, which its reseller sees without anyone else's share", async () => {
    await dayWithTimeLeft();
    const shop = await office.shop();
    const [orderNo, desk, reseller] = await Promise.all([
      shop.sell(),
      shop.desk('platform_admin'),
      shop.desk('reseller', { language: 'en' }),
    ]);
    await desk.open('/statements');
    await desk.click('留存期：7 天');
    await desk.fill({ 天数: '15' });
    await desk.shoot('holding');
    await desk.click('保存');
    await desk.expectText('留存期：15 天');
    await desk.click('记一笔调整');
    await desk.select('调整事由', '奖励代理商');
    await desk.select('增加谁的应付款', shop.reseller.name);
    await desk.fill({ 金额: '19.99' });
    await desk.shoot('correction');
    await desk.giveReason('开业奖励');
    await desk.expectText(
      `运营方收入 贷方科目 应付代理商 · ${shop.reseller.name} 金额 ¥19.99`,
      desk.dialog,
    );
    await desk.confirm();
    await desk.expectNoDialog();

    await reseller.open('/statements');
    await reseller.screen.getByRole('link', { name: 'View' }).first().click();
    await reseller.expectText('Corrected ¥19.99 Paid out ¥0.00 Closing ¥22.99');
    await reseller.expectText('30% of ¥10.00 ¥3.00', reseller.row(orderNo));
    await reseller.shoot('reseller-statement');
    await reseller.go('Payouts');
    await reseller.expectText(`${shop.reseller.name} ¥22.99 ¥22.99 ¥0.00`);
    expect(await reseller.screen.innerText()).not.toContain(shop.upperReseller.name);
  });

  it('replays a dead letter once its cause is mended', async () => {
    const eventId = randomUUID();
    const LETTERS = 'scanvend_admin.dead_letter';
    await plant(
      `INSERT INTO ${LETTERS} (event_id, subject, body, error, attempts) VALUES ($1, $2, $3, 'It broke', 10)`,
      ...[eventId, AlertRaised.subject, Buffer.from([255])],
    );
    const desk = await office.desk('platform_admin');
    await desk.open('/dead-letters');
    await desk.expectText('It broke', desk.row(eventId));
    await desk.shoot('dead-letters');
    await desk.click('重新处理', desk.row(eventId));
    await desk.confirm('再试一次');
    await desk.expectText('这次处理仍然失败', desk.dialog);
    await desk.shoot('dead-letter-failed');

    const alert = {
      service: 'order',
      kind: 'stuck',
      subject: eventId,
      message: 'Replayed',
      tenantId: eventId,
    };
    const { schema } = AlertRaised;
    const body = toBinary(schema, create(schema, { ...alert, raisedAt: toTimestamp(new Date()) }));
    await plant(`UPDATE ${LETTERS} SET body = $2 WHERE event_id = $1`, eventId, Buffer.from(body));
    await desk.confirm('原因已排除');

    await desk.expectNoDialog();
    await eventually(async () => expect(await desk.row(eventId).count()).toBe(0));
    await desk.shoot('dead-letters-empty');
  });
});
