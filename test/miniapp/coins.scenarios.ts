import { eventually } from '#test/eventually';
import { MERCHANT } from '../../cli/src/demo/demo-data.js';
import { atMachine, buyTen } from './arcade.js';
import { board, coinsOut, world } from './world.js';

describe('buying coins', () => {
  it('takes two taps', async () => {
    const before = await coinsOut();
    const phone = await world.phone();
    await phone.scan(board().code);
    await phone.expectText('Arcade A1 Store A 可以使用');
    await phone.shoot('arcade-zh');

    await phone.tap('10 枚币 ¥10');
    await phone.expectText('¥10', phone.page.getByRole('dialog', { name: '沙盒收银台' }));
    await phone.shoot('cashier-zh');
    await phone.tap('确认支付');

    await phone.expectText('已出币 10 枚', phone.screen.getByRole('status'));
    await phone.expectText('已通过微信支付 ¥10', phone.card('付款情况'));
    await phone.shoot('coins-done-zh');
    expect(await coinsOut()).toBe(before + 10);
  });

  it('sells the same offer again, once the first has been seen', async () => {
    const before = await coinsOut();
    const phone = await atMachine();
    await phone.tap('10 coins ¥10');
    await phone.tap('Cancel');
    await phone.expectText('Payment cancelled');
    await phone.tap('10 coins: Waiting for payment');
    await phone.tap('Pay ¥10');
    await phone.tap('Confirm payment');
    await phone.tap('Get more coins');
    await phone.expectText('Choose an offer');
    expect(await phone.screen.innerText()).not.toContain('the same order');
    await buyTen(phone);
    await phone.expectText('10 coins dropped', phone.screen.getByRole('status'));

    expect(await phone.orders()).toMatchObject([{ delivered: 10 }, { delivered: 10 }]);
    expect(await coinsOut()).toBe(before + 20);
  });

  it('tells of a short payout, of the refund, and then of the jam', async () => {
    const { sandbox } = world.stack;
    await sandbox.adjustMerchant(MERCHANT.mchId, { refunds: 'processing' });
    await sandbox.adjustBoard(board().imei, { jamAfter: 7 });
    const phone = await atMachine();
    const placed = phone.page.waitForResponse('**/v1/orders');
    await buyTen(phone);

    await phone.expectText('7 of 10 coins dropped, ¥3 is on its way back');
    await phone.expectText('Paid with WeChat ¥10 On its way back ¥3', phone.card('Money'));
    await phone.expectText('Ordered 10 coins Dropped 7 coins', phone.card('Delivery'));
    await phone.shoot('short-payout');

    const { payParams } = await (await placed).json();
    await eventually(async () => {
      const { refunds } = await sandbox.payment(payParams.package);
      await sandbox.settleRefund(refunds[0].outRefundNo, { status: 'SUCCESS' });
    });
    await phone.expectText('7 of 10 coins dropped, ¥3 has been refunded');

    await phone.tap('Get more coins');
    await phone.expectText('This machine is jammed');
    expect(await phone.button('10 coins ¥10').isDisabled()).toBe(true);
    await phone.shoot('arcade-jammed');
  });

  it('does not charge a price that it has not shown', async () => {
    const phone = await world.phone('en');
    await phone.context.route('**/v1/machines/*', async (route) => {
      const machine = await (await route.fetch()).json();
      await route.fulfill({
        json: { ...machine, offers: [{ id: 'coins-10', coins: 10, priceFen: 900 }] },
      });
    });
    await phone.scan(board().code);
    await phone.tap('10 coins ¥9');

    await phone.expectText('The price has just changed');
    await phone.context.unrouteAll({ behavior: 'wait' });
    expect(await phone.orders()).toEqual([]);
  });

  it('opens a case for staff, and shows their answer', async () => {
    const phone = await atMachine();
    await buyTen(phone);
    await phone.expectText('10 coins dropped', phone.screen.getByRole('status'));
    await phone.tap('I paid and got nothing');
    await phone.page.getByRole('textbox').fill('<b>The tray</b> is empty');
    await phone.shoot('case-form');
    await phone.tap('Send to staff');
    await phone.expectText(
      '<b>The tray</b> is empty Staff have been told',
      phone.card('Your report'),
    );

    const [{ orderNo }] = await phone.orders();
    expect(await world.stack.staff.get('/admin/v1/cases?status=open')).toMatchObject({
      items: [{ orderNo, note: '<b>The tray</b> is empty' }],
    });
    await world.staff.post(`/orders/${orderNo}/close-case`, {
      answer: 'They are at the desk.',
    });
    await phone.expectText('Answer from staff They are at the desk.');
    await phone.shoot('case-answered');
  });
});
