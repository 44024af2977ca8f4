import { eventually } from '#test/eventually';
import { atMachine, buyTen, loseReplies, skipToRefresh } from './arcade.js';
import type { Phone } from './phone.js';
import { board, coinsOut } from './world.js';

describe('there is one order, and a way on', () => {
  async function expectOneOrder(phone: Phone, before: number) {
    await phone.expectText('10 coins dropped', phone.screen.getByRole('status'));
    expect(await phone.orders()).toMatchObject([{ payment: 'paid', delivered: 10 }]);
    expect(await coinsOut()).toBe(before + 10);
  }

  it('after a double tap', async () => {
    const before = await coinsOut();
    const phone = await atMachine();
    await phone
      .button('10 coins ¥10')
      .evaluate((tile: HTMLElement) => [tile.click(), tile.click()]);
    await phone.tap('Confirm payment');

    await expectOneOrder(phone, before);
    expect(await phone.page.getByRole('dialog').count()).toBe(0);
  });

  it('after a cancelled payment', async () => {
    const before = await coinsOut();
    const phone = await atMachine();
    await phone.tap('10 coins ¥10');
    await phone.tap('Cancel');
    await phone.expectText('Payment cancelled');
    await phone.expectText('Waiting for payment');
    await phone.shoot('payment-cancelled');
    expect(await coinsOut()).toBe(before);

    await buyTen(phone);
    await expectOneOrder(phone, before);
  });

  it('after the app is closed at the cashier', async () => {
    const before = await coinsOut();
    const phone = await atMachine();
    await phone.tap('10 coins ¥10');
    await phone.button('Confirm payment').waitFor();

    await phone.open();
    await phone.tap('10 coins: Waiting for payment');
    await phone.button('Pay ¥10').waitFor();
    await phone.shoot('order-unpaid');
    await phone.tap('Pay ¥10');
    await phone.tap('Confirm payment');
    await expectOneOrder(phone, before);
  });

  it('after the replies are lost and the app is closed', async () => {
    const before = await coinsOut();
    const phone = await atMachine();
    const reconnect = await loseReplies(phone);
    await phone.tap('10 coins ¥10');
    await phone.expectText('No connection');
    await reconnect();

    await phone.scan(board().code);
    // This row pushes the offers down, and a tap at that moment would miss.
    await phone.button('10 coins: Waiting for payment').waitFor();
    await buyTen(phone);
    await expectOneOrder(phone, before);
  });

  it('after the payment went through unheard', async () => {
    const before = await coinsOut();
    const phone = await atMachine({ clock: true });
    await phone.context.route('**/sandbox/pay', async (route) => {
      await route.fetch();
      await route.abort();
    });
    await buyTen(phone);
    await phone.expectText('No connection');
    await skipToRefresh(phone);
    await phone.button('10 coins: 10 coins dropped').waitFor();

    await phone.tap('10 coins ¥10');
    await phone.expectText('Nothing more was charged');
    await expectOneOrder(phone, before);
  });

  it('after the login is no longer accepted', async () => {
    const before = await coinsOut();
    const phone = await atMachine();
    const statuses: number[] = [];
    phone.page.on(
      'response',
      (reply) => reply.url().endsWith('/v1/orders') && statuses.push(reply.status()),
    );
    await phone.context.route(
      '**/v1/orders',
      (route) =>
        route.continue({ headers: { ...route.request().headers(), authorization: 'Bearer old' } }),
      { times: 1 },
    );
    await buyTen(phone);

    await expectOneOrder(phone, before);
    expect(statuses).toEqual([401, 201]);
  });

  it('after the network drops while it follows the order', async () => {
    const before = await coinsOut();
    const phone = await atMachine();
    let asked = 0;
    await phone.context.route('**/v1/orders/*', (route) =>
      asked++ > 0 ? route.abort() : route.continue(),
    );
    await buyTen(phone);
    await phone.expectText(/^Reconnecting.*Order number/);
    await phone.shoot('reconnecting');

    await phone.context.unrouteAll();
    await phone.expectText(/^10 coins dropped/);
    await expectOneOrder(phone, before);
  });

  it('unless the customer has cancelled the first', async () => {
    const phone = await atMachine();
    await phone.tap('10 coins ¥10');
    await phone.button('Confirm payment').waitFor();
    await phone.page.keyboard.press('Escape');
    await phone.expectText('Payment cancelled');
    await phone.button('10 coins: Waiting for payment').waitFor();
    const [{ orderNo }] = await phone.orders();
    await (await phone.customer()).api.post(`/v1/orders/${orderNo}/cancel`, {});

    await buyTen(phone);
    await phone.expectText('10 coins dropped', phone.screen.getByRole('status'));
    await eventually(async () => expect((await phone.orders())[1].payment).toBe('closed'));
    await phone.open('/pages/orders/index');
    await phone.expectText(/10 coins dropped.*Closed, and nothing was charged/);
  });
});
