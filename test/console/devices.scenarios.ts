import { Identity } from '#test/enrolment';
import { eventually } from '#test/eventually';
import { ApiClient } from '../../cli/src/demo/api-client.js';
import { office, type Shop, unique } from './desk.js';

const queue = (queueName: string, condition = 'READY', percent = 60) => ({
  queueName,
  condition: `PRINTER_CONDITION_${condition}`,
  capabilities: { papers: ['A4'], colour: true, duplex: true },
  supplies: [
    { name: 'Black', percent },
    { name: 'Cyan', percent: 80 },
  ],
});

/** Plays a store's computer on the HTTPS link, and gives a way to send its heartbeats. */
async function enrol(url: string, code: string) {
  const identity = new Identity();
  await new ApiClient(url).post('/v1/agent/enrol', { code, ...identity.publicKeys });
  const link = new ApiClient(url, identity.token);
  const sender = { version: '1.9.0', processId: 'first', link: 'AGENT_LINK_HTTPS' };
  return (...queues: object[]) => link.post('/v1/agent/calls/SendHeartbeat', { ...sender, queues });
}

async function installPrinter({ api, store, appId }: Shop, agentId: string) {
  const id = unique('printer');
  const printer = { kind: 'printer', name: '前台打印机', sidePriceFen: 20, queueName: 'front' };
  await api.put(`/machines/${id}`, { ...printer, storeId: store.id, appId, agentId });
  return id;
}

describe('devices', () => {
  it('enrols an agent, holds it to a minimum version, and revokes it', async () => {
    const shop = await office.shop();
    const desk = await shop.desk('platform_admin');
    await desk.open('/agents');
    await desk.expectText('还没有代理程序');
    await desk.shoot('agents-empty');

    await desk.click('接入电脑');
    await desk.select('门店', shop.store.name);
    await desk.fill({ 电脑名称: '前台电脑' });
    await desk.shoot('agent-enrol');
    await desk.click('获取接入码', desk.dialog);
    await desk.expectText('只能使用一次', desk.dialog);
    // The page asks for the address only where the centre has not been told it.
    if (await desk.field('平台地址').isVisible())
      await desk.fill({ 平台地址: office.stack.gatewayUrl });
    const command = await desk.dialog.getByText(/^scanvend agent enrol/).innerText();
    await desk.shoot('agent-code');
    const [, url, code] = /--url (\S+) --code (\S+)/.exec(command)!;
    const beat = await enrol(url, code);
    await beat(queue('front'), queue('back', 'JAM', 5));
    const { items } = await shop.api.get<{ items: { id: string }[] }>('/agents');
    await installPrinter(shop, items[0].id);

    await desk.open('/agents');
    await desk.expectText('1.9.0：1 台');
    await desk.click('设置最低版本');
    await desk.fill({ 最低版本: '1.10.0' });
    await desk.giveReason('旧版本有缺陷');
    await desk.expectText('1 个代理程序和 1 台打印机', desk.dialog);
    await desk.shoot('agent-minimum');
    await desk.confirm();
    await desk.expectText('需升级到 1.10.0', desk.row('前台电脑'));
    await desk.expectNoDialog();
    await desk.click('展开行');
    await desk.expectText(/front 正常 .*前台打印机 back 卡纸 .*未绑定/);
    await desk.shoot('agents');

    await desk.click('吊销');
    await desk.giveReason('电脑被盗');
    await desk.expectText('前台打印机', desk.dialog);
    await desk.shoot('agent-revoke');
    await desk.confirm();
    await desk.expectText('已吊销', desk.row('前台电脑'));
  });

  it("changes a printer's queue and prices, and lets a clerk do only its maintenance", async () => {
    const shop = await office.shop();
    const agentId = unique('agent');
    const invitation = { storeId: shop.store.id, name: '前台电脑' };
    const { code } = await shop.api.put<{ code: string }>(`/agents/${agentId}`, invitation);
    const beat = await enrol(office.stack.gatewayUrl, code);
    await beat(queue('front', 'NO_PAPER', 8), queue('back'));
    const id = await installPrinter(shop, agentId);

    const desk = await shop.desk('platform_admin');
    await desk.open('/printers');
    await desk.expectText(/缺纸 Black 8%/, desk.row('前台打印机'));
    await desk.shoot('printers');
    await desk.screen.getByRole('link', { name: '前台打印机' }).click();
    await desk.expectText('加纸后会自动恢复接单');

    await desk.click('修改价格');
    await desk.fill({ 'A4 · 彩色 · 单面': '1.5', 'A3 · 彩色 · 单面': '3' });
    await desk.click('保存', desk.dialog);
    await desk.expectText('请先填写对应的黑白价格', desk.dialog);
    await desk.shoot('printer-prices');
    await desk.fill({ 'A3 · 黑白 · 单面': '0.5' });
    await desk.click('保存', desk.dialog);
    await desk.expectText('¥1.50 暂停销售', desk.row('A4 · 彩色 · 单面'));
    await desk.expectText('¥3.00 打印机不支持', desk.row('A3 · 彩色'));
    await desk.shoot('printer');

    await desk.click('更换绑定');
    await desk.select('打印队列', 'back');
    await desk.shoot('printer-binding');
    await desk.click('保存', desk.dialog);
    await desk.expectText(/前台打印机 正常.*¥1.50 在售/);

    const clerk = await shop.desk('store_clerk', { phone: true });
    await clerk.open(`/printers/${id}`);
    await clerk.click('开始维护');
    await clerk.shoot('printer-maintenance');
    await clerk.click('开始维护', clerk.dialog);
    await clerk.expectText('维护中，暂时不能接单');
    await clerk.shoot('printer-phone');
    expect(await clerk.button(/修改价格|更换绑定/).count()).toBe(0);
    await clerk.click('结束维护');
    await clerk.expectText('前台打印机 正常');
  });

  it('finds a board, shows its evidence, disables it and rotates its secret', async () => {
    const shop = await office.shop();
    const { imei, name, id } = shop.machine;
    const orderNo = await shop.sell();
    const desk = await shop.desk('platform_admin');
    await desk.open('/boards?presence=offline');
    await desk.expectText('没有符合条件的结果');
    await desk.select('连接', '在线', desk.screen);
    await desk.expectText(`${name} ${shop.store.name} 在线 正常`, desk.row(imei));
    await desk.shoot('boards');

    await desk.screen.getByRole('link', { name: imei }).click();
    await desk.expectText(/在线 (主板连上了平台|主板的状态报告)/);
    expect(await desk.screen.getByRole('link', { name }).getAttribute('href')).toContain(
      `/machines/${id}`,
    );
    await desk.screen.getByRole('tab', { name: '出币回执' }).click();
    await desk.expectText('已全部出币 10 已采信', desk.row(orderNo));
    await desk.shoot('board-receipts');

    await desk.click('停用');
    await desk.shoot('board-disable');
    await desk.confirm('送修');
    await desk.expectText('主板已停用');
    await desk.expectNoDialog();
    await desk.click('启用');
    await desk.confirm('修好了');
    await desk.expectNoDialog();
    await desk.click('更换密钥');
    await desk.confirm('密钥泄露');
    const secret = await desk.field('新密钥').innerText();
    await desk.shoot('board-secret');

    await office.stack.sandbox.putBoard(imei, { mqttUrl: office.stack.mqttUrl, secret });
    await eventually(async () => {
      expect(await shop.api.get(`/boards/${imei}`)).toMatchObject({ online: true });
    });
  });
});
