import { type Desk, office } from './desk.js';

const offer = (desk: Desk, number: number) =>
  desk.dialog.getByRole('group', { name: `套餐 ${number}` });

describe('managing prices and policies', () => {
  it('takes periods in Beijing time, top-ups, and policies in human units', async () => {
    const shop = await office.shop();
    const tenant = `/tenants/${shop.tenant.id}`;
    const desk = await shop.desk('platform_admin');
    await desk.open('/prices');
    await desk.click('编辑默认套餐');
    await desk.fill({ 币数: '10', 售价: '10' });
    await desk.click('添加套餐');
    await desk.fill({ 币数: '1.5', 售价: '8.8' }, offer(desk, 2));
    await desk.expectText('请输入 1 到 1000 的整数', desk.dialog);
    await desk.fill(
      { 开始时间: '2099-02-06 00:00', 结束时间: '2099-02-01 00:00', 币数: '15' },
      offer(desk, 2),
    );
    await desk.expectText('结束时间要晚于开始时间', desk.dialog);
    await desk.shoot('prices-edit');
    await desk.fill({ 结束时间: '2099-02-13 07:30', 币数: '15' }, offer(desk, 2));
    await desk.save();
    await desk.expectText('15 ¥8.80 2099-02-06 00:00:00 2099-02-13 07:30:00 不在销售时段');
    const offers = await shop.api.get(`${tenant}/default-offers`);
    expect(offers).toMatchObject({
      offers: [{ priceFen: 880, validFrom: '2099-02-05T16:00:00.000Z' }, { onSale: true }],
    });
    // Saved untouched, nothing moves.
    await desk.click('编辑默认套餐');
    await desk.save();
    expect(await shop.api.get(`${tenant}/default-offers`)).toEqual(offers);

    await desk.click('编辑充值设置');
    await desk.expectText('需要备案', desk.dialog);
    await desk.field('允许顾客充值').click();
    await desk.click('添加套餐');
    await desk.fill({ 币数: '20', 赠送币数: '2', 售价: '20' });
    await desk.shoot('top-ups-edit');
    await desk.save();
    await desk.expectText(/已开启.*20 2 22 ¥20.00/);
    await desk.shoot('prices');

    await desk.go('履约规则');
    await desk.click('修改出币规则');
    await desk.fill({ 等待机器的时间: '61' });
    await desk.expectText('最长 1 小时', desk.dialog);
    await desk.fill({ 等待机器的时间: '5' });
    await desk.field(/^转人工处理/).check();
    await desk.shoot('policy-payout');
    await desk.save();
    await desk.click('修改打印规则');
    await desk.fill({ 多久后可以换打印机: '20' });
    // The last action's notice does not stay over this dialog.
    expect(await desk.page.getByText('操作成功').count()).toBe(0);
    await desk.shoot('policy-print');
    await desk.save();
    await desk.expectText('顾客没有机会换打印机');
    await desk.shoot('policies');
    expect(await shop.api.get(`${tenant}/payout-policy`)).toEqual({
      waitSeconds: 300,
      receiptLimitSeconds: 86_400,
      onFailure: 'review',
    });
    expect(await shop.api.get(`${tenant}/print-policy`)).toEqual({
      waitSeconds: 900,
      maxAttempts: 3,
      reassignAfterSeconds: 1_200,
    });
  });
});
