import { office, unique } from './desk.js';
import { StaffClient } from './staff-client.js';

const PASSWORD = '一句只有我知道的好记的话';

/** A tenant with one store, and a platform admin who has chosen it. */
async function newTenant() {
  const [tenantId, storeId] = [unique('tenant'), unique('store')];
  await office.platform.put(`/tenants/${tenantId}`, { name: unique('星光娱乐') });
  await office.platform.put(`/stores/${storeId}`, { tenantId, name: '人民路店' });
  return { tenantId, storeId, desk: await office.desk('platform_admin', { tenantId }) };
}

describe('access', () => {
  it('takes a clerk from being hired, through a first login on a phone, to being disabled', async () => {
    const { desk } = await newTenant();
    const login = unique('wang');
    await desk.open('/staff');
    await desk.expectText('还没有员工');
    await desk.shoot('staff-empty');
    await desk.click('添加员工');
    await desk.fill({ 姓名: '王小芳', 账号: login });
    await desk.select('角色', '店员');
    await desk.select('负责的门店', '人民路店');
    await desk.shoot('staff-add');
    await desk.giveReason('新店员入职');
    await desk.expectText('店员 · 人民路店', desk.dialog);
    await desk.shoot('staff-add-confirm');
    await desk.confirm();
    const oneTime = await desk.field('一次性密码').innerText();
    await desk.shoot('staff-password');
    await desk.click('关闭', desk.dialog);
    await desk.expectText('待设置密码');

    const phone = await office.deskWith(undefined, { phone: true });
    await phone.open('/');
    await phone.fill({ 账号: login.toUpperCase(), 密码: 'not the password' }, phone.screen);
    await phone.click('登录');
    await phone.expectText('账号或密码不对');
    await phone.shoot('login-phone-failed');
    await phone.fill({ 密码: oneTime }, phone.screen);
    await phone.click('登录');
    await phone.fill({ 一次性密码: oneTime, 新密码: PASSWORD, 再输入一次: '别的' }, phone.screen);
    await phone.expectText('两次输入的密码不一样');
    await phone.shoot('first-password-phone');
    await phone.fill({ 再输入一次: PASSWORD }, phone.screen);
    await phone.click('保存并进入');
    await phone.page.waitForURL(office.stack.consoleUrl.slice(0, -1) + '{,/}');

    const elsewhere = new StaffClient(office.stack.adminUrl, await office.logIn(login, PASSWORD));
    await phone.open('/account');
    await phone.expectText('其他程序');
    await phone.shoot('account-phone');
    await phone.click('退出', phone.screen);
    await phone.expectText('已退出');
    await expect(elsewhere.get('/me')).rejects.toThrow('revoked');

    await desk.screen.getByRole('link', { name: '王小芳' }).click();
    await desk.click('修改权限');
    await desk.select('角色', '财务');
    await desk.giveReason('调到财务部');
    await desk.shoot('staff-access-confirm');
    await desk.confirm();
    await desk.expectNoDialog();
    await desk.expectText('整个租户');
    await desk.shoot('staff-member');
    await desk.click('停用');
    await desk.confirm('离职');
    await desk.expectText('已停用');

    await phone.page.reload();
    await phone.fill({ 账号: login, 密码: PASSWORD }, phone.screen);
    await phone.click('登录');
    await phone.expectText('账号已被停用');

    await desk.screen.getByRole('link', { name: '查看账号变更记录' }).click();
    await desk.expectText(/停用员工账号.*修改员工权限.*修改自己的密码.*添加员工/);
    await desk.shoot('audit');
    await desk.click('详情', desk.row('调到财务部'));
    await desk.expectText('角色 店员 财务', desk.dialog);
    await desk.expectText('门店 人民路店 —', desk.dialog);
    await desk.shoot('audit-entry');
  });

  it('filters the audit log, with words for every action that the API names', async () => {
    const { desk, storeId } = await newTenant();
    await desk.api.put(`/stores/${storeId}/name`, { name: '解放路店' });
    await desk.open('/audit');
    await desk.select(
      '操作',
      '修改门店名称',
      desk.screen.getByRole('search').locator('.picker').last(),
    );
    await desk.row('新建门店').waitFor({ state: 'hidden' });
    await desk.expectText('解放路店');
    expect(desk.path).toBe('/audit?action=store.rename');
    await desk.select('结果', '被拒绝', desk.screen);
    await desk.expectText('没有符合条件的结果');

    const document = await (await fetch(`${office.stack.adminUrl}/docs-json`)).text();
    const actions = [...document.matchAll(/"x-(?:high-risk|audited)":"([^"]+)"/g)].map(
      ([, name]) => name,
    );
    expect(actions).toEqual(expect.arrayContaining(['order.refund', 'store.rename']));
    // One page of entries with every action. English has the same keys, or it would not compile.
    const { items } = await desk.api.get<{ items: object[] }>('/audit?limit=1');
    const json = {
      items: actions.map((action, id) => ({ ...items[0], id, action })),
      nextCursor: null,
    };
    await desk.page.route('**/admin/v1/audit?*', (route) => route.fulfill({ json }));
    await desk.open('/audit');
    await desk.expectText('订单退款');
    const shown = await desk.screen.innerText();
    expect(actions.filter((action) => shown.includes(action))).toEqual([]);
  });
});
