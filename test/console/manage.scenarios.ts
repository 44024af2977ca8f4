import { Identity } from '#test/enrolment';
import { ApiClient } from '../../cli/src/demo/api-client.js';
import { type Desk, newImei, office, type Shop, unique } from './desk.js';
import { choosePrivateKey, enterKeys } from './merchant-keys.js';

async function rename(desk: Desk, name: string, within = desk.screen) {
  await desk.click('改名', within);
  await desk.fill({ 名称: name });
  await desk.save();
  await desk.expectText(name);
}

async function chooseReseller(desk: Desk, name: string) {
  await desk.field('门店的直属代理商').fill(name);
  await desk.page.getByRole('tree').getByText(name).click();
}

describe('managing', () => {
  let shop: Shop;
  beforeEach(async () => {
    shop ??= await office.shop();
  });

  it('names a wrong key, replaces keys, and keeps none of them in the browser', async () => {
    const keys = await office.stack.sandbox.putMerchant(shop.mchId, shop.appId);
    const desk = await shop.desk('platform_admin');
    await desk.open('/merchants');
    await desk.click('更换密钥');
    await choosePrivateKey(desk, keys.wechatPublicKeyPem);
    await desk.expectText('这不是需要的那个文件', desk.dialog);
    await enterKeys(desk, { ...keys, appSecret: 'wrong' });
    await desk.shoot('merchant-keys');
    await desk.confirm('定期更换');
    await desk.expectProblem('小程序的 AppSecret 不对');
    await desk.shoot('merchant-refused');
    await desk.fill({ '小程序 AppSecret': keys.appSecret });
    await desk.giveReason('定期更换');
    const confirming = await desk.dialog.innerText();
    await desk.confirm();
    await desk.expectNoDialog();
    await desk.shoot('merchants');

    const stored = await desk.page.evaluate<string>(
      'JSON.stringify([localStorage, sessionStorage, history.state])',
    );
    const left = [confirming, stored, desk.path, await desk.page.content()].join();
    for (const secret of [keys.appSecret, keys.apiV3Key, keys.merchantPrivateKeyPem.split('\n')[2]])
      expect(left).not.toContain(secret);
  });

  it('adds a reseller and a plan, and warns of wallets when a store takes that plan', async () => {
    const storeId = unique('store');
    await shop.api.put(`/stores/${storeId}`, { tenantId: shop.tenant.id, name: '大学城店' });
    const desk = await shop.desk('platform_admin');
    await desk.open('/resellers');
    await desk.click('添加下级', desk.row(shop.upperReseller.name));
    await desk.fill({ 名称: '城西代理' });
    await desk.shoot('reseller-create');
    await desk.save();
    await desk.expectText('城西代理 第 2 级');
    await desk.shoot('resellers');

    await desk.go('分账方案');
    await desk.click('新建分账方案');
    await chooseReseller(desk, '城西代理');
    await desk.fill({ 城西代理: '99.995', 市级代理: '0.29' });
    await desk.expectText('最多两位小数', desk.dialog);
    await desk.fill({ 城西代理: '99.99' });
    await desk.expectText('合计超出了 0.28%', desk.dialog);
    expect(await desk.button('保存').isDisabled()).toBe(true);
    await desk.fill({ 城西代理: '19.9' });
    await desk.expectText('运营方得到剩下的 79.81%', desk.dialog);
    await desk.shoot('plan-create');
    await desk.save();
    await desk.expectText('城西代理 19.9% 市级代理 0.29% 79.81%');
    await desk.shoot('plans');

    await desk.go('门店');
    await desk.row('大学城店').waitFor();
    await desk.shoot('stores');
    await desk.row('大学城店').getByRole('link').click();
    await desk.click('更换方案');
    await desk.select('分账方案', '城西代理');
    await desk.shoot('store-plan-fields');
    await desk.giveReason('转给代理经营');
    await desk.expectText('从“运营方直营”变成“市级代理”', desk.dialog);
    await desk.shoot('store-plan-effect');
    await desk.confirm();
    await desk.expectText('运营方 79.81%');
    expect(await shop.api.get(`/stores/${storeId}/share-plan`)).toMatchObject({
      shares: [{ bps: 1_990 }, { bps: 29 }],
    });
  });

  it('installs an arcade machine with its own price, and changes it', async () => {
    await shop.api.put(`/stores/${unique('store')}`, {
      tenantId: shop.tenant.id,
      name: '火车站店',
    });
    const desk = await shop.desk('platform_admin');
    await desk.open(`/machines?storeId=${shop.store.id}`);
    await desk.click('安装游戏机');
    await desk.fill({ 名称: '二号机', '主板 IMEI': shop.machine.imei });
    await desk.field('单独定价').check();
    await desk.fill({ 币数: '5', 售价: '4.35' });
    await desk.click('安装');
    await desk.expectProblem('这块主板已经装在另一台机器上');
    await desk.shoot('machine-install');
    await desk.fill({ '主板 IMEI': newImei() });
    await desk.click('安装');
    await desk.field('主板密钥').waitFor();
    await desk.click('关闭', desk.dialog);
    await desk.expectText('5 ¥4.35 在售');
    const oldCode = await desk.field('机器码', desk.screen).innerText();
    await desk.shoot('machine');

    await rename(desk, '篮球机');
    await desk.click('修改套餐');
    await desk.field('上架').click();
    await desk.shoot('machine-offers');
    await desk.save();
    await desk.expectText(/没有在售的套餐.*已下架/);
    await desk.click('修改套餐');
    await desk.field('使用默认套餐').check();
    await desk.save();

    await desk.click('移到其他门店');
    await desk.select('新门店', '火车站店');
    await desk.giveReason('调整布点');
    await desk.expectText(/人民路店 → 火车站店.*将不能在这里使用/, desk.dialog);
    await desk.shoot('machine-move');
    await desk.confirm();

    const imei = newImei();
    await desk.click('更换主板');
    await desk.fill({ '新主板 IMEI': imei });
    await desk.giveReason('主板进水');
    await desk.shoot('machine-swap');
    await desk.confirm();
    expect(await desk.field('主板密钥').innerText()).toMatch(/^\S{16,}$/);
    await desk.click('关闭', desk.dialog);

    await desk.click('更换机器码');
    await desk.giveReason('贴纸被盗用');
    await desk.expectText(oldCode, desk.dialog);
    await desk.shoot('machine-rotate');
    await desk.confirm();
    await desk.button('下载新贴纸').waitFor();
    const changed = await shop.api.get(desk.path);
    expect(changed).toMatchObject({
      name: '篮球机',
      storeName: '火车站店',
      deviceId: imei,
      usesDefaultOffers: true,
    });
    expect(changed).not.toMatchObject({ code: oldCode });
  });

  it('installs a printer on a queue that an agent reports, and moves it to another app', async () => {
    const { gatewayUrl, sandbox } = office.stack;
    const agent = { storeId: shop.store.id, name: '前台电脑' };
    const { code } = await shop.api.put<{ code: string }>(`/agents/${unique('agent')}`, agent);
    const identity = new Identity();
    await new ApiClient(gatewayUrl).post('/v1/agent/enrol', { code, ...identity.publicKeys });
    await new ApiClient(gatewayUrl, identity.token).post('/v1/agent/calls/SendHeartbeat', {
      ...{ version: '1.9.0', processId: 'first', link: 'AGENT_LINK_HTTPS' },
      queues: [
        {
          queueName: 'HP_M404',
          condition: 'PRINTER_CONDITION_READY',
          capabilities: { papers: ['A4'] },
        },
      ],
    });
    const keys = await sandbox.putMerchant(shop.mchId, unique('wx'));
    await shop.api.put(`/merchants/${shop.mchId}`, {
      ...keys,
      mchId: undefined,
      tenantId: shop.tenant.id,
      reason: '第二个小程序',
    });

    const desk = await shop.desk('platform_admin');
    await desk.open(`/stores/${shop.store.id}`);
    await desk.expectText('前台电脑 在线');
    await desk.shoot('store');
    await desk.click('安装打印机');
    await desk.fill({ 名称: '门口打印机', 'A4 黑白单面，每面': '0.15' });
    await desk.select('收款小程序', shop.appId);
    await desk.select('门店代理程序', '前台电脑');
    await desk.select('打印队列', /HP_M404/);
    await desk.shoot('printer-install');
    await desk.click('安装');
    await desk.expectText('¥0.15');
    await desk.shoot('machine-printer');
    await desk.click('更换小程序');
    await desk.select('收款小程序', keys.appId);
    await desk.shoot('machine-channel');
    await desk.save();
    await desk.expectText(keys.appId);
    expect(await shop.api.get(desk.path.replace('machines', 'printers'))).toMatchObject({
      queueName: 'HP_M404',
      sidePriceFen: 15,
    });
  });

  it('lets a clerk only stop and start a machine, and shows a reseller only its own share', async () => {
    const clerk = await shop.desk('store_clerk', { phone: true });
    await clerk.open(`/machines?q=${shop.machine.imei}`);
    await clerk.expectText(shop.machine.name);
    await clerk.shoot('machines-phone');
    await clerk.screen.getByRole('link', { name: shop.machine.name }).click();
    await clerk.click('停用');
    await clerk.shoot('machine-stop-phone');
    await clerk.click('停用', clerk.dialog);
    await clerk.expectText(/这台机器已停用.*¥10.00 暂停销售/);
    expect(await clerk.screen.getByRole('button').allInnerTexts()).toEqual(['启用']);
    await clerk.shoot('machine-phone');
    await clerk.click('启用');
    await clerk.expectText(/已启用.*¥10.00 在售/);

    const reseller = await shop.desk('reseller', { language: 'en' });
    await reseller.open(`/stores/${shop.store.id}`);
    await reseller.expectText(/城东代理 30%.*一号娃娃机/);
    expect(await reseller.screen.innerText()).not.toMatch(/市级代理|Operator|70%|60%/);
    expect(await reseller.screen.getByRole('button').count()).toBe(0);
    await reseller.shoot('store-reseller');
  });
});
