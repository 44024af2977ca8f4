import { Batcher } from './batcher.js';
import { isDatabaseOutage } from './database-outage.js';

/** Each batch waits until the test ends it. One with a 0 in it then fails. */
function held(limits: { size: number; concurrency: number }, keyOf?: (item: number) => string) {
  const batches: number[][] = [];
  const ends: (() => void)[] = [];
  const batcher = new Batcher(async (items: number[]) => {
    batches.push(items);
    await new Promise<void>((resolve) => ends.push(resolve));
    if (items.includes(0)) throw new Error('zero');
    return items.map((item) => item * 10);
  }, limits);
  return {
    batches,
    add: (...items: number[]) =>
      Promise.allSettled(items.map((item) => batcher.add(item, keyOf?.(item)))),
    async endAll() {
      while (ends.length > 0) {
        ends.shift()!();
        await jest.advanceTimersByTimeAsync(0);
      }
    },
  };
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it('starts the first item at once, gathers the rest, and gives each its own result', async () => {
  const { add, batches, endAll } = held({ size: 8, concurrency: 4 });

  const results = add(1, 2, 3);
  expect(batches).toEqual([[1]]);
  await endAll();

  expect(batches).toEqual([[1], [2, 3]]);
  expect(await results).toMatchObject([{ value: 10 }, { value: 20 }, { value: 30 }]);
});

it('starts a full batch beside the others, up to the limit', async () => {
  const { add, batches, endAll } = held({ size: 2, concurrency: 2 });

  void add(1, 2, 3, 4, 5, 6);
  await jest.advanceTimersByTimeAsync(1_000);
  expect(batches).toEqual([[1], [2, 3]]);
  await endAll();

  expect(batches).toEqual([[1], [2, 3], [4, 5], [6]]);
});

it('waits a moment for the rest of a burst after a batch of several, and not after a single', async () => {
  const { add, batches, endAll } = held({ size: 8, concurrency: 4 });
  void add(1, 2, 3);
  await endAll();

  for (const burst of [[4, 5], [6]]) {
    void add(...burst);
    await jest.advanceTimersByTimeAsync(5);
    await endAll();
  }
  void add(7);

  expect(batches).toEqual([[1], [2, 3], [4, 5], [6], [7]]);
});

it('gathers bookkeeping even when idle', async () => {
  const run = jest.fn(() => Promise.resolve());
  const batcher = Batcher.of(run, 8);

  const both = Promise.all([batcher.add(1), batcher.add(2)]);
  await jest.advanceTimersByTimeAsync(20);
  await both;

  expect(run.mock.calls).toEqual([[[1, 2]]]);
});

it('does not wait long behind a batch that is stuck', async () => {
  const { add, batches } = held({ size: 8, concurrency: 2 });

  void add(1, 2, 3);
  await jest.advanceTimersByTimeAsync(99);
  expect(batches).toEqual([[1]]);
  await jest.advanceTimersByTimeAsync(1);

  expect(batches).toEqual([[1], [2, 3]]);
});

it('keeps an item back while another with its key is under way', async () => {
  const { add, batches, endAll } = held({ size: 2, concurrency: 4 }, (item) => `${item % 10}`);

  void add(1, 11, 2, 12, 21);
  await jest.advanceTimersByTimeAsync(1_000);
  expect(batches).toEqual([[1], [2, 12]]);
  await endAll();

  expect(batches).toEqual([[1], [2, 12], [11, 21]]);
});

it('refuses what has waited 5 s for its turn, as an outage', async () => {
  const { add, batches, endAll } = held({ size: 2, concurrency: 1 });

  const early = add(1, 2, 3);
  await jest.advanceTimersByTimeAsync(5_000);
  const late = add(4);
  await endAll();

  expect(batches).toEqual([[1], [4]]);
  const outcomes = (await early).map(
    (one) => one.status === 'rejected' && isDatabaseOutage(one.reason),
  );
  expect(outcomes).toEqual([false, true, true]);
  expect(await late).toMatchObject([{ value: 40 }]);
});

it.each([
  ['a batch with its key', { size: 2, concurrency: 4 }, () => 'same'],
  ['all the batches', { size: 2, concurrency: 1 }, undefined],
])('refuses it on time when nothing else happens, behind %s', async (_, limits, keyOf) => {
  const { add } = held(limits, keyOf);
  const refused = jest.fn();

  void add(1);
  void add(2).then(refused);
  await jest.advanceTimersByTimeAsync(4_999);
  expect(refused).not.toHaveBeenCalled();
  await jest.advanceTimersByTimeAsync(1);

  expect(refused).toHaveBeenCalledWith([expect.objectContaining({ status: 'rejected' })]);
});

it('runs the items of a failed batch alone, so that only the bad one fails', async () => {
  const { add, batches, endAll } = held({ size: 8, concurrency: 1 });

  const results = add(1, 2, 0, 3);
  await endAll();

  expect(batches).toEqual([[1], [2, 0, 3], [2], [0], [3]]);
  expect(await results).toMatchObject([
    { value: 10 },
    { value: 20 },
    { reason: new Error('zero') },
    { value: 30 },
  ]);
});
