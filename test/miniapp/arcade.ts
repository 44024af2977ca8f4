import { eventually } from '#test/eventually';
import type { Phone } from './phone.js';
import { board, world } from './world.js';

/** With `clock`, the test can skip the wait for a screen's next refresh. */
export async function atMachine({ clock = false } = {}) {
  const phone = await world.phone('en');
  if (clock) await phone.context.clock.install();
  await phone.scan(board().code);
  await phone.expectText('Ready');
  return phone;
}

export async function buyTen(phone: Phone) {
  await phone.tap('10 coins ¥10');
  await phone.tap('Confirm payment');
}

/** The next order is placed, and no reply to it arrives until the returned function is called. */
export async function loseReplies({ context }: Phone) {
  await context.route('**/v1/orders', async (route) => {
    await route.fetch();
    await route.abort();
  });
  return () => context.unrouteAll({ behavior: 'wait' });
}

/** Waits for the last order's coins, and skips to when the screen next reads its orders. */
export async function skipToRefresh(phone: Phone) {
  await eventually(async () => expect((await phone.orders())[0].fulfilment).toBe('delivered'));
  await phone.context.clock.fastForward(10_000);
}
