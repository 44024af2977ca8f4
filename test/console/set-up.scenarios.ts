import { randomUUID } from 'node:crypto';
import { eventually } from '#test/eventually';
import { ApiClient } from '../../cli/src/demo/api-client.js';
import type { PlacedOrder } from '../../cli/src/demo/customer.js';
import { type Desk, newImei, office, unique } from './desk.js';
import { enterKeys, openMerchantAccount } from './merchant-keys.js';

const PATIENTLY = { timeoutMs: 45_000, intervalMs: 50 };

const follow = (desk: Desk, name: string) => desk.screen.getByRole('link', { name }).click();

/** Someone who scans the sticker, and pays for the first offer that it shows. */
async function customerAt(machineCode: string, appId: string) {
  const { gatewayUrl, sandbox } = office.stack;
  const login = { code: `user:${unique('customer')}`, appId };
  const { token } = await new ApiClient(gatewayUrl).post<{ token: string }>('/v1/sessions', login);
  const api = new ApiClient(gatewayUrl, token);

  async function buy() {
    const [offer] = await eventually(async () => {
      const machine = await api.get<{ offers: { id: string; coins: number; priceFen: number }[] }>(
        `/v1/machines/${machineCode}`,
      );
      expect(machine).toMatchObject({ available: true });
      return machine.offers;
    }, PATIENTLY);
    const order = await api.post<PlacedOrder>(
      '/v1/orders',
      {
        machineCode,
        offerId: offer.id,
        expectedCoins: offer.coins,
        expectedPriceFen: offer.priceFen,
      },
      { 'idempotency-key': randomUUID() },
    );
    await sandbox.pay(order.payParams.package);
    return order;
  }
  const expectOrder = (orderNo: string, expected: object) =>
    eventually(
      async () => expect(await api.get(`/v1/orders/${orderNo}`)).toMatchObject(expected),
      PATIENTLY,
    );
  return { buy, expectOrder };
}

// No staff request is made but by the console. Only the customer, WeChat and the board act outside it.
describe('a new operator', () => {
  it('is set up, sells, and has an uncertain order resolved and audited, through the console alone', async () => {
    const { sandbox, mqttUrl, consoleLogins } = office.stack;
    const admin = consoleLogins.find(({ role }) => role === 'platform_admin')!;
    const keys = await openMerchantAccount();
    const [tenantName, imei] = [unique('欢乐时光'), newImei()];

    const desk = await office.deskWith();
    await desk.open('/login');
    await desk.fill({ 账号: admin.login, 密码: admin.password }, desk.screen);
    await desk.click('登录');
    await desk.go('租户');
    const adminName = await desk.button('我的账号').innerText();
    await desk.click('新建租户');
    await desk.fill({ 名称: tenantName });
    await desk.shoot('tenant-create');
    await desk.click('保存');
    await desk.expectText(tenantName, desk.page.getByRole('banner'));
    await desk.expectText('开始营业前还要做这些');
    await desk.shoot('tenants');

    // It goes for the machine first, and is led to what that needs.
    await desk.go('机器');
    await desk.expectText(/要先登记收款的商户号.*要先有门店/);
    await desk.shoot('machines-empty');
    await follow(desk, '去登记商户号');
    await desk.expectText('还没有登记商户号');
    await desk.shoot('merchants-empty');
    await desk.click('登记商户号');
    await enterKeys(desk, keys);
    await desk.giveReason('开通收款');
    await desk.shoot('merchant-confirm');
    await desk.confirm();
    await desk.expectText(keys.appId, desk.row(keys.mchId));

    await desk.go('价格');
    await desk.expectText(/还没有默认套餐.*还没有充值套餐/);
    await desk.shoot('prices-empty');
    await desk.click('编辑默认套餐');
    await desk.fill({ 币数: '6', 售价: '19.98' });
    await desk.click('保存');
    await desk.expectText('6 ¥19.98 在售');

    await desk.go('门店');
    await desk.expectText('还没有门店');
    await desk.shoot('stores-empty');
    await desk.click('新建门店');
    await desk.fill({ 名称: '中山路店' });
    await desk.shoot('store-create');
    await desk.click('保存');
    await desk.expectText('还没有机器');
    await desk.shoot('store-empty');
    await desk.click('安装游戏机');
    await desk.fill({ 名称: '门口娃娃机', '主板 IMEI': imei });
    await desk.click('安装');
    const secret = await desk.field('主板密钥').innerText();
    await desk.shoot('machine-secret');
    await desk.click('关闭', desk.dialog.locator('.ant-modal-footer'));
    const code = await desk.field('机器码', desk.screen).innerText();
    expect(await desk.page.content()).not.toContain(secret);

    await sandbox.putBoard(imei, { mqttUrl, secret });
    const customer = await customerAt(code, keys.appId);
    const sale = await customer.buy();
    expect(await sandbox.payment(sale.payParams.package)).toMatchObject({ totalFen: 1_998 });
    await customer.expectOrder(sale.orderNo, { delivered: 6 });
    expect(await sandbox.board(imei)).toMatchObject({ out: 6 });
    await desk.go('订单');
    await desk.expectText(/门口娃娃机 中山路店 .*¥19.98 已支付 已完成/, desk.row(sale.orderNo));

    // The power fails during the next payout, so the board answers that it does not know.
    await sandbox.adjustBoard(imei, { coinMs: 3_000 });
    const { orderNo } = await customer.buy();
    await eventually(
      async () => expect((await sandbox.board(imei)).out).toBeGreaterThan(6),
      PATIENTLY,
    );
    await sandbox.adjustBoard(imei, { powered: false });
    const { out } = await sandbox.adjustBoard(imei, { powered: true });
    const counted = out - 6;
    const refundFen = (6 - counted) * 333;
    await customer.expectOrder(orderNo, { fulfilment: 'review' });

    await desk.go(/^待处理/);
    await desk.click('确认完成', desk.screen.getByRole('article', { name: orderNo }));
    await desk.fill({ 顾客实际拿到: String(counted), 核实依据: '监控录像 14:02' });
    await desk.giveReason('出币时断电');
    await desk.expectText(`退给顾客 ¥${(refundFen / 100).toFixed(2)}`, desk.dialog);
    await customer.expectOrder(orderNo, { fulfilment: 'review' });
    await desk.confirm();
    await desk.expectText('没有需要核实的订单');
    await customer.expectOrder(orderNo, { delivered: counted, refundedFen: refundFen });

    await desk.go('审计日志');
    const entry = desk.row('人工完成订单');
    await desk.expectText(orderNo, entry);
    await desk.click('详情', entry);
    for (const fact of [adminName, '出币时断电', '监控录像 14:02'])
      await desk.expectText(fact, desk.dialog);
    await desk.shoot('set-up-audit');
  });
});
