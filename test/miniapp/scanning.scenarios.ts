import { board, world } from './world.js';

describe('scanning', () => {
  it('starts in Chinese, scans from the home screen, and remembers English', async () => {
    const phone = await world.phone();
    await phone.open();
    await phone.expectText('扫码打印，扫码出币');
    await phone.shoot('home-zh');
    await phone.tap('扫一扫');
    await phone.button(/^Arcade B1/).waitFor();
    await phone.shoot('scanner-zh');
    await phone.tap(/^Arcade B1/);
    await phone.expectText('Arcade B1 Store B 可以使用');

    await phone.tap('English');
    await phone.open();
    await phone.tap('My orders');
    await phone.expectText('No orders yet');
    await phone.shoot('orders-empty');
    await phone.open('/pages/wallets/index');
    await phone.expectText('No wallet yet');
    await phone.shoot('wallet-empty');
  });

  it('opens a mini-program code, and names what is wrong with other stickers', async () => {
    const phone = await world.phone('en');
    await phone.context.clock.install();
    const { code } = board(1);
    await phone.open(`/pages/machine/index?scene=${code.toLowerCase()}`);
    await phone.expectText('Arcade B1 Store B Ready');

    await world.staff.post('/machines/arcade-b1/rotate-sticker', { reason: 'Copied' });
    await phone.context.clock.fastForward(5_000);
    await phone.expectText('This sticker has been replaced');
    expect(await phone.button('10 coins ¥10').count()).toBe(0);
    await phone.shoot('sticker-replaced');

    await phone.scan('NOSUCHCODE');
    await phone.expectText('No machine has this code');
    await phone.open(`/pages/machine/index?q=${encodeURIComponent('https://example.com/menu')}`);
    await phone.expectText('This is not a machine’s sticker');
    expect(await phone.button('Scan a sticker').count()).toBe(1);
  });
});
