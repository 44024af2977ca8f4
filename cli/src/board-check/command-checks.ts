import { type Bench, type Command, Failed, NotRun } from './bench.js';
import type { Fields } from './up-messages.js';

export const FIRST_PAYOUT_COINS = 2;
export const BUSY_PAYOUT_COINS = 2;
export const CUT_PAYOUT_COINS = 5;
export const RESULTS_KEPT = 64;

export async function dispenses(bench: Bench): Promise<void> {
  const command = newDispense(bench, FIRST_PAYOUT_COINS);
  const out = (await bench.coinsOut()) + FIRST_PAYOUT_COINS;
  await bench.ask(command);
  await bench.expect(`status with out raised by ${FIRST_PAYOUT_COINS}, to ${out},`, () =>
    bench.latest('status').out === out ? true : undefined,
  );
  await expectOut(bench, out);
  for (const { fields } of bench.receipts(command.id))
    expectReceipt(fields, 'ok', FIRST_PAYOUT_COINS);
}

export async function repeatsUntilAcknowledged(bench: Bench): Promise<void> {
  const command = bench.command('cancel');
  const { id } = command;
  bench.withheld.add(id);
  let gapMs: number;
  try {
    await bench.ask(command);
    const second = await bench.expect('repeat of the receipt', () => bench.receipts(id)[1]);
    const third = await bench.expect('second repeat of the receipt', () => bench.receipts(id)[2]);
    gapMs = third.atMs - second.atMs;
  } finally {
    bench.withheld.delete(id);
  }
  await bench.send({ t: 'ack', id });
  await bench.catchUp();
  const from = bench.heard.length;
  const extra = await bench.watch(() => bench.receipts(id, from)[0], 1 + (2 * gapMs) / 1_000);
  if (extra) throw new Failed('The receipt was repeated after its ack.');
}

/** Pays one coin, lets `between` happen, and sends the same command again. */
export async function paysOnce(bench: Bench, between: () => Promise<unknown>): Promise<void> {
  const command = newDispense(bench, 1);
  const out = await bench.coinsOut();
  await payFirst(bench, command);
  await between();
  const again = await bench.ask(command);
  await expectOut(bench, out + 1);
  expectReceipt(again, 'ok', 1);
}

/** With the payout before them, these make as many results as a board must keep. */
export async function fillRecord(bench: Bench): Promise<void> {
  for (let results = 1; results < RESULTS_KEPT; results++) await bench.ask(bench.command('cancel'));
}

/** The platform repeats and then cancels any payout that takes longer than a few seconds. */
export async function finishesUndisturbed(bench: Bench): Promise<void> {
  const command = newDispense(bench, BUSY_PAYOUT_COINS);
  const out = await bench.coinsOut();
  // In one burst, so that even a fast motor is still running.
  await Promise.all([command, command, cancelOf(command)].map((message) => bench.send(message)));
  await bench.expect('receipt for dispense', () => bench.receipts(command.id)[0]);
  await expectOut(bench, out + BUSY_PAYOUT_COINS);
  for (const { fields } of bench.receipts(command.id)) {
    expectReceipt(fields, 'ok', BUSY_PAYOUT_COINS);
  }
}

export async function cancelsNewId(bench: Bench): Promise<void> {
  expectReceipt(await bench.ask(bench.command('cancel')), 'cancelled', 0);
}

export async function neverPaysCancelledId(bench: Bench): Promise<void> {
  const command = newDispense(bench, 1);
  const out = await bench.coinsOut();
  await bench.ask(cancelOf(command));
  await bench.catchUp();
  expectReceipt(await bench.ask(command), 'cancelled', 0);
  await expectOut(bench, out);
}

export async function answersCancelOfFinishedId(bench: Bench): Promise<void> {
  const command = newDispense(bench, 1);
  await payFirst(bench, command);
  await bench.catchUp();
  expectReceipt(await bench.ask(cancelOf(command)), 'ok', 1);
}

export async function doubtsOtherJournal(bench: Bench): Promise<void> {
  const journal = 'not-this-journal';
  const out = await bench.coinsOut();
  expectReceipt(await bench.ask(bench.command('dispense', { n: 1, journal })), 'unknown', 0);
  expectReceipt(await bench.ask(bench.command('cancel', { journal })), 'unknown', 0);
  await expectOut(bench, out);
}

export async function ignoresUnknownFields(bench: Bench): Promise<void> {
  const command = { note: 'added later', ...newDispense(bench, 1), extra: [1, true, null] };
  expectReceipt(await bench.ask(command), 'ok', 1);
}

export async function ignoresUnknownTypes(bench: Bench): Promise<void> {
  const command = bench.command('dispense2', { n: 1 });
  const from = bench.heard.length;
  for (const message of [{ t: 'probe' }, 'not JSON', command]) await bench.send(message);
  await expectNeverRan(bench, command);
  if (bench.find('hello', from)) throw new Failed('The board connected anew.');
}

export async function ignoresRetained(bench: Bench): Promise<void> {
  const command = bench.command('dispense', { n: 1 });
  try {
    // A board that is subscribed at the time would get it as an ordinary message.
    await bench.reconnect(() => bench.send(command, true));
  } finally {
    await bench.send('', true);
  }
  await expectNeverRan(bench, command);
}

export async function neverResumesPayout(bench: Bench): Promise<void> {
  const command = newDispense(bench, CUT_PAYOUT_COINS);
  const before = await bench.coinsOut();
  // A repeat of this shows that the board has read the dispense. A new id would make it write to
  // flash, and so save a running command that it had failed to store.
  const marker = bench.command('cancel');
  await bench.ask(marker);
  // Held back, so that a result from before the cut is still there to be reported after it.
  bench.withheld.add(command.id).add(marker.id);
  const status = await bench.cutPower({
    start: () => bench.send(command),
    underWay: () => bench.ask(marker),
  });
  const first = await bench.watch(() => bench.receipts(command.id)[0], bench.options.answerSeconds);
  bench.withheld.clear();
  if (!first) throw new Failed('No receipt came. Was the id in flash before the motor moved?');

  const { fields } = first;
  const paid = Number(status.out) - before;
  if (fields.code === 'ok' && paid === CUT_PAYOUT_COINS) {
    throw new NotRun(
      'The payout ended before the cut. Slow the motor down, and read messages while it runs.',
    );
  }
  // A coin can fall between the two counts, but a receipt never claims more than came out.
  expectReceipt(fields, 'unknown', Math.min(Number(fields.n), paid));
  expectReceipt(await bench.ask(command), 'unknown', Number(fields.n));
  await expectOut(bench, before + paid);
}

function newDispense(bench: Bench, n: number): Command {
  const { state } = bench.latest('status');
  if (state !== 'ready') throw new NotRun(`The board's state is ${String(state)}, not ready.`);
  return bench.command('dispense', { n });
}

function cancelOf({ id, journal }: Command): Command {
  return { t: 'cancel', id, journal };
}

async function payFirst(bench: Bench, command: Command): Promise<void> {
  const { code } = await bench.ask(command);
  if (code !== 'ok') throw new NotRun(`The payout that it needs ended in ${String(code)}.`);
}

/** Only an id that the board has not acted on can still be cancelled. */
async function expectNeverRan(bench: Bench, command: Command): Promise<void> {
  await bench.catchUp();
  const answer = bench.receipts(command.id)[0]?.fields;
  if (answer) throw new Failed(`The board answered it with ${String(answer.code)}.`);
  expectReceipt(await bench.ask(cancelOf(command)), 'cancelled', 0);
}

function expectReceipt(receipt: Fields, code: string, n: number): void {
  if (receipt.code === code && receipt.n === n) return;
  const said = `${String(receipt.code)} with n ${String(receipt.n)}`;
  throw new Failed(`The receipt said ${said}, not ${code} with n ${n}.`);
}

async function expectOut(bench: Bench, expected: number): Promise<void> {
  const out = await bench.coinsOut();
  if (out === expected) return;
  const meaning = out > expected ? 'too many coins dropped' : 'coins are missing from the count';
  throw new Failed(`out is ${out}, not ${expected}: ${meaning}.`);
}
