import { randomUUID } from 'node:crypto';
import type { PlacedOrder } from '../../cli/src/demo/customer.js';
import { type Desk, office, type Shop } from './desk.js';

const answerTo = (desk: Desk, name: string) => desk.screen.getByRole('group', { name });
const cardOf = (desk: Desk, name: string) => desk.screen.getByRole('article', { name });

async function search(desk: Desk, text: string) {
  await desk.screen.getByRole('searchbox').fill(text);
  await desk.page.keyboard.press('Enter');
}

describe('the order desk', () => {
  let shop: Shop;
  beforeEach(async () => {
    shop ??= await office.shop();
  });

  it('finds a sale by its transaction, answers four questions and refunds a part', async () => {
    const orderNo = await shop.sell();
    const { transactionId } = await shop.api.get<{ transactionId: string }>(`/orders/${orderNo}`);
    const desk = await shop.desk('finance');
    await desk.open('/orders?q=nothing');
    await desk.expectText('没有符合条件的订单');
    await desk.shoot('orders-no-match');
    await search(desk, ` \`${transactionId}`);
    await desk.expectText(
      /一号娃娃机 人民路店 投币 · 10 个币 ¥10.00 已支付 已完成/,
      desk.row(orderNo),
    );
    await desk.shoot('orders');

    await desk.screen.getByRole('link', { name: orderNo }).click();
    await desk.expectText('是 微信支付已确认收款', answerTo(desk, '顾客付款了吗'));
    await desk.expectText('是 出币指令已向主板发出', answerTo(desk, '指令下发了吗'));
    await desk.expectText('是 依据主板回执', answerTo(desk, '设备执行了吗'));
    await desk.expectText('是 分账已入账', answerTo(desk, '钱结清了吗'));

    await desk.click('售后退款');
    await desk.fill({ 退款金额: '2.5', 核实依据: '监控 14:02' });
    await desk.shoot('order-refund-fields');
    await desk.giveReason('机器吞币');
    await desk.expectText('退给顾客 ¥2.50 退款后实收 ¥7.50', desk.dialog);
    await desk.shoot('order-refund-effect');
    await desk.confirm();
    await desk.expectText('¥2.25 ¥0.75', desk.row(shop.reseller.name));
    await desk.shoot('order');
    await desk.click('审计记录');
    // The order's own page has such a row too.
    await desk.screen.getByRole('heading', { name: '审计日志' }).waitFor();
    await desk.row('机器吞币').waitFor();
    expect(desk.path).toBe(`/audit?targetId=${orderNo}`);

    const reseller = await shop.desk('reseller', { language: 'en' });
    await reseller.open(`/orders/${orderNo}`);
    await reseller.expectText('¥2.25', reseller.row(shop.reseller.name));
    expect(await reseller.screen.innerText()).not.toMatch(
      /市级代理|Operator|机器吞币|Refund after/,
    );
    await reseller.shoot('order-reseller');
  });

  it('lets a clerk on a phone decide an uncertain order and answer its customer', async () => {
    const orderNo = await shop.sellIntoReview();
    await shop.buyer.post(`/v1/orders/${orderNo}/case`, { note: '只出了几个币 <b>就停了</b>' });
    const desk = await shop.desk('store_clerk', { phone: true });
    await desk.page.setViewportSize({ width: 375, height: 740 });
    await desk.open('/review');
    const card = cardOf(desk, orderNo);
    await desk.expectText('不确定顾客拿到了多少', card);
    await card.getByText('设备记录').click();
    await desk.expectText('主板回执存疑', card);
    await desk.shoot('review-phone');
    expect(await desk.page.evaluate('document.documentElement.scrollWidth')).toBe(375);

    await desk.click('确认完成', card);
    await desk.fill({ 顾客实际拿到: '4', 核实依据: '现场清点' });
    await desk.shoot('review-complete-fields');
    await desk.giveReason('中途断电');
    await desk.expectText('顾客实际拿到 4 个币 退给顾客 ¥6.00', desk.dialog);
    await desk.shoot('review-complete-effect');
    await desk.confirm();
    await desk.expectText('没有需要核实的订单');
    await desk.shoot('review-empty');

    await desk.screen.getByRole('tab', { name: '顾客求助' }).click();
    await desk.expectText(/<b>就停了<\/b>.*设备执行了吗 无法确定 .*按人工核实处理/, card);
    expect(await card.getByRole('button').allInnerTexts()).toEqual(['答复顾客']);
    await desk.shoot('review-case');
    await desk.click('答复顾客', card);
    await desk.fill({ 答复内容: '已退还 6 元' });
    await desk.shoot('review-answer');
    await desk.click('发送答复');
    await desk.expectText('没有待答复的求助');
    expect(await shop.buyer.get(`/v1/orders/${orderNo}`)).toMatchObject({
      delivered: 4,
      case: { answer: '已退还 6 元' },
    });
  });

  it('refreshes the queue under an open dialog, which then refuses a second decision', async () => {
    const orderNo = await shop.sellIntoReview();
    const desk = await shop.desk('tenant_owner');
    await desk.page.clock.install();
    await desk.open('/review');
    await cardOf(desk, orderNo).waitFor();
    await desk.shoot('review');
    await desk.click('补发', cardOf(desk, orderNo));
    await desk.fill({ 顾客实际拿到: '9', 核实依据: '现场清点' });
    await desk.giveReason('中途断电');
    await desk.expectText('机器将再出 1 个币', desk.dialog);
    await desk.shoot('review-retry-effect');

    await shop.api.post(`/orders/${orderNo}/refund`, { reason: '顾客已离开', evidence: '电话' });
    await desk.page.clock.fastForward(10_000);
    await desk.expectText('没有需要核实的订单');
    await desk.confirm();
    await desk.expectProblem('这笔订单已经结束');
    expect(await desk.field('核实依据').inputValue()).toBe('现场清点');
    await desk.shoot('review-too-late');
  });

  it('finds a wallet by an order, grants it coins once though a reply is lost, and refunds it', async () => {
    const packages = [{ id: 'small', coins: 20, bonusCoins: 2, priceFen: 2_000 }];
    await shop.api.put(`/tenants/${shop.tenant.id}/top-ups`, { enabled: true, packages });
    const { orderNo, payParams } = await shop.buyer.post<PlacedOrder>(
      '/v1/orders',
      { machineCode: shop.machine.code, topUpId: 'small' },
      { 'idempotency-key': randomUUID() },
    );
    await office.stack.sandbox.pay(payParams.package);
    await shop.expectOrder(orderNo, { fulfilment: 'delivered' });

    const desk = await shop.desk('finance');
    await desk.open('/wallets?orderNo=nothing');
    await desk.expectText('没有找到钱包');
    await search(desk, orderNo);
    await desk.expectText('22 0 ¥20.00', desk.row(shop.upperReseller.name));
    await desk.shoot('wallets');
    await desk.row(shop.upperReseller.name).getByRole('link').click();
    await desk.click('赠币');
    await desk.fill({ 币数: '5', 核实依据: ' ' });
    await desk.giveReason('补偿顾客');
    await desk.shoot('wallet-grant');
    const once = { times: 1 };
    await desk.page.route(
      '**/grant-coins',
      (route) => route.fetch().then(() => route.abort()),
      once,
    );
    await desk.confirm();
    await desk.expectText('不确定这次操作是否已经生效', desk.dialog);
    const limited = { status: 429, json: { code: 'rate_limited', detail: 'Too many.' } };
    await desk.page.route('**/grant-coins', (route) => route.fulfill(limited), once);
    await desk.click('再提交一次');
    await desk.expectText(/操作太频繁.*可能已经生效/, desk.dialog);
    await desk.giveReason('补偿顾客');
    await desk.expectText('可能已经生效', desk.dialog);
    expect(await desk.dialog.innerText()).not.toContain('还没有任何改动');
    await desk.shoot('wallet-grant-again');
    await desk.confirm();
    await desk.expectNoDialog();
    await desk.expectText('赠币 +5', desk.row('补偿顾客'));

    await desk.click('退还余额');
    await desk.giveReason('顾客搬家');
    await desk.expectText('退给顾客 ¥20.00 收回的付费币 20 作废的赠币 2', desk.dialog);
    await desk.shoot('wallet-refund');
    await desk.confirm();
    await desk.expectText(/可用币数 5 .*可退金额 ¥0.00/);
    await desk.shoot('wallet');
  });
});
