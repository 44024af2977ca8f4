import { eventually } from '#test/eventually';
import { office, unique } from './desk.js';

async function newTenant() {
  const tenant = { id: unique('tenant'), name: unique('租户') };
  await office.platform.put(`/tenants/${tenant.id}`, { name: tenant.name });
  return tenant;
}

async function addReseller(tenantId: string, name: string) {
  await office.platform.put(`/resellers/${name}`, { tenantId, name });
}

describe('the frame', () => {
  it('starts in Chinese, and remembers English', async () => {
    const desk = await office.desk();
    await desk.open('/no/such/page');
    await desk.expectText('没有这个页面');
    await desk.shoot('not-found');

    await desk.click('English');
    await desk.page.reload();

    await desk.expectText('There is no such page');
    expect(await desk.page.locator('html').getAttribute('lang')).toBe('en');
  });

  it('keeps a role out of the pages that are closed to it, on a phone too', async () => {
    const desk = await office.desk('finance', { phone: true });
    await desk.open('/dead-letters');
    await desk.expectText('你的角色不能查看这个页面');
    await desk.shoot('forbidden-phone');

    await desk.click('菜单');
    const menu = desk.page.getByRole('navigation');
    await desk.expectText('待退款', menu);
    expect(await menu.innerText()).not.toContain('失败消息');
    await desk.shoot('menu-phone');
    await menu.getByRole('link', { name: '代理商付款' }).click();
    await desk.expectText(/本月对账单|还没有分成/);
    await desk.shoot('balances-phone');
  });

  it('asks a platform admin for a tenant, pages its list, and forgets it at a switch', async () => {
    const [first, second] = await Promise.all([newTenant(), newTenant()]);
    const names = Array.from({ length: 21 }, (_, n) => `${first.id}-${n + 10}`);
    await Promise.all(names.map((name) => addReseller(first.id, name)));
    const desk = await office.desk('platform_admin');
    await desk.open('/payouts');
    await desk.expectText('请先选择一个租户');
    await desk.shoot('choose-tenant');

    await desk.select('租户', first.name, desk.screen);
    await desk.click('下一页');
    await desk.expectText(new RegExp(`操作 ${names[20]} .*第 2 页`));
    await desk.click('上一页');
    await desk.expectText(names[0]);

    await desk.select('当前租户', second.name, desk.page.getByRole('banner'));
    await desk.expectText('还没有代理商');
    await desk.page.reload();
    await desk.expectText(second.name, desk.page.getByRole('banner'));
  });

  it('recovers from a service that is down, and from a script that is gone', async () => {
    const desk = await office.desk();
    const mend = await desk.breakRoute('/refunds');
    await desk.open('/refunds');
    await desk.expectText('部分服务暂时没有响应，请稍后重试。 Part of the platform');
    await desk.shoot('list-failed');
    await mend();
    await desk.page.route('**/assets/months-page-*', (route) => route.fulfill({ status: 404 }), {
      times: 1,
    });

    await desk.go('月结与对账单');
    await desk.expectText('页面没能加载');
    await desk.shoot('stale');
    await desk.click('刷新页面');

    await desk.expectText('记一笔调整');
    expect(desk.faults.splice(0).filter((fault) => !fault.includes('React Router caught'))).toEqual(
      [],
    );
  });

  it('leads from a dead session to the login, and back to the same view', async () => {
    const { login, password } = office.stack.consoleLogins.find(({ role }) => role === 'finance')!;
    const desk = await office.deskWith('a-token-that-has-been-revoked');
    await desk.open('/reconciliation?tab=runs');
    await eventually(() => expect(desk.path).toBe('/login'));

    await desk.page.getByRole('textbox').first().fill(login);
    await desk.page.locator('input[type=password]').fill(password);
    await desk.page.keyboard.press('Enter');

    await eventually(() => expect(desk.path).toBe('/reconciliation?tab=runs'));
    await desk.click('我的账号');
    await desk.page.getByRole('menuitem', { name: '退出登录' }).click();
    await eventually(() => expect(desk.path).toBe('/login'));
  });

  it('confirms a high-risk action once, and only by a click of its own', async () => {
    const tenant = await newTenant();
    const desk = await office.desk('platform_admin', { tenantId: tenant.id });
    await desk.open('/statements');
    await desk.click('记一笔调整');
    await desk.select('调整事由', '银行手续费');
    await desk.fill({ 金额: '2' });
    await desk.click('下一步');
    await desk.expectText('请填写操作原因', desk.dialog);

    await desk.giveReason('年费');
    const expired = { status: 409, json: { code: 'confirmation_expired', detail: 'Too late.' } };
    await desk.page.route('**/corrections/*', (route) => route.fulfill(expired), { times: 1 });
    await desk.confirm();
    await desk.expectText('确认已超时，没有做任何改动', desk.dialog);
    expect(await desk.field('金额').inputValue()).toBe('2');

    await desk.click('下一步');
    await desk.button('确认执行').waitFor();
    const sent: string[] = [];
    desk.page.on('request', (request) => request.method() === 'PUT' && sent.push(request.url()));
    await desk.button('确认执行').dispatchEvent('click', { detail: 2 });
    await desk.click('返回修改');
    await desk.click('下一步');
    await desk
      .button('确认执行')
      .evaluate((button: HTMLElement) => [button.click(), button.click()]);
    await desk.expectNoDialog();

    expect(sent).toEqual([sent[0], sent[0]]);
  });
});
