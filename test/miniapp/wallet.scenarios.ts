import { atMachine, loseReplies, skipToRefresh } from './arcade.js';
import type { Phone } from './phone.js';
import { board, coinsOut, world } from './world.js';

async function topUp(phone: Phone) {
  await phone.tap('Top up 20 coins +2 free ¥20');
  await phone.tap('Confirm payment');
  await phone.expectText('22 coins added to your wallet');
  await phone.tap('Go and drop coins');
  await phone.expectText('Available 22 coins');
}

describe('the wallet', () => {
  it('is topped up, spent, listed and refunded', async () => {
    const before = await coinsOut();
    const phone = await atMachine();
    await topUp(phone);
    await phone.tap('−');
    await phone.button('Drop 9 coins from my wallet').waitFor();
    await phone.shoot('arcade-wallet');
    await phone.tap('Drop 9 coins from my wallet');
    await phone.expectText('9 coins dropped', phone.screen.getByRole('status'));
    await phone.expectText('Paid from your wallet 9 coins');
    expect(await coinsOut()).toBe(before + 9);

    await phone.tap('Get more coins');
    await phone.tap('My wallet');
    await phone.expectText(/13 coins.*Dropped.*Set aside to drop.*−9.*Top-up.*\+22/);
    await phone.shoot('wallet');
    await phone.tap('Refund unused coins');
    await phone.expectText('You get back ¥11 for 11 paid coins. You lose the 2 free coins');
    await phone.shoot('wallet-refund');
    await phone.tap('Refund ¥11');
    await phone.expectText(/^0 coins.*Refund paid/);

    await phone.open('/pages/orders/index');
    await phone.expectText('22 coins added to your wallet, ¥11 has been refunded');
    await phone.shoot('orders');
  });

  it('spends once when the reply is lost', async () => {
    const before = await coinsOut();
    const phone = await atMachine({ clock: true });
    await topUp(phone);
    await phone.page.getByRole('spinbutton').fill('12');
    const reconnect = await loseReplies(phone);
    await phone.tap('Drop 12 coins from my wallet');
    await phone.expectText('No connection');
    await reconnect();
    await skipToRefresh(phone);
    await phone.button('12 coins: 12 coins dropped').waitFor();
    await phone.expectText('Available 10 coins');

    await phone.tap(/^Drop \d+ coins from my wallet/);
    await phone.expectText('Nothing more was charged. 12 coins dropped');
    expect(await coinsOut()).toBe(before + 12);
    expect(await phone.orders()).toHaveLength(2);
  });

  it('gets back what did not drop', async () => {
    const phone = await atMachine();
    await topUp(phone);
    await world.stack.sandbox.adjustBoard(board().imei, { jamAfter: 4 });
    await phone.tap('Drop 10 coins from my wallet');

    await phone.expectText('4 of 10 coins dropped, 6 coins went back to your wallet');
    await phone.expectText('Back in your wallet 6 coins', phone.card('Money'));
  });
});
