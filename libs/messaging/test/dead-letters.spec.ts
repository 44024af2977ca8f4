import { Controller } from '@nestjs/common';
import { AlertCleared, AlertRaised, OrderCompleted, recordsOf, Refusal } from '#libs/contracts';
import { OnEvent } from '#libs/messaging';
import { eventually } from '#test/eventually';
import { TestBed } from '#test/service';
import { storeEvent } from '../src/nats/envelope.js';
import { completed, consumer, effects, serviceWith } from './fixture.js';
import { consumerState, drained } from './stream-state.js';

const { listDeadLetters, replayDeadLetter, listUnrecorded } = recordsOf('settlement');

let bed: TestBed;
beforeEach(async () => (bed = await TestBed.create()));
afterEach(() => bed.close());

async function deadLetters() {
  return (await bed.bus.demand(listDeadLetters, {})).deadLetters;
}

async function buryOne(error = 'out of order') {
  const handler = jest.fn((): void => {
    throw new Error(error);
  });
  const { database } = await bed.start(consumer(handler), { EVENT_MAX_ATTEMPTS: '3' });
  const eventId = await bed.send(OrderCompleted, completed('A'));
  await drained(bed);
  return { handler, database, eventId };
}

it('keeps an event after the last attempt, with its error, and raises an alert', async () => {
  const { handler, database, eventId } = await buryOne();

  expect(handler).toHaveBeenCalledTimes(3);
  expect(await effects(database)).toEqual([]);
  expect(await deadLetters()).toMatchObject([
    { eventId, subject: 'evt.order.completed', error: 'out of order', attempts: 3 },
  ]);
  await eventually(() =>
    expect(bed.events(AlertRaised)).toMatchObject([
      { service: 'settlement', kind: 'dead_letter', subject: eventId },
    ]),
  );
});

it('counts a dead letter as recorded, so that it is neither resent nor handled again', async () => {
  const { handler, eventId } = await buryOne();
  const other = crypto.randomUUID();

  await bed.send(OrderCompleted, completed('A'), eventId);
  await drained(bed);

  expect(handler).toHaveBeenCalledTimes(3);
  const answer = await bed.bus.demand(listUnrecorded, { eventIds: [eventId, other] });
  expect(answer.eventIds).toEqual([other]);
});

it('does not count as an attempt a delivery that could not reach its handler', async () => {
  const { database } = await bed.start(consumer(), { EVENT_MAX_ATTEMPTS: '1' });
  await database.query('ALTER TABLE inbox RENAME TO away');

  await bed.send(OrderCompleted, completed('A'));
  await eventually(async () =>
    expect((await consumerState(bed)).delivered.consumer_seq).toBeGreaterThan(1),
  );
  await database.query('ALTER TABLE away RENAME TO inbox');

  await drained(bed);
  expect(await effects(database)).toEqual(['A']);
  expect(await database.query('SELECT FROM failed_attempt')).toEqual([]);
});

it('keeps an error whose text PostgreSQL would refuse', async () => {
  await buryOne(`line\nNUL\0${'x'.repeat(5_000)}`);

  const [letter] = await deadLetters();
  expect(letter.error).toMatch(/^line\nNUL\\0x+$/);
  expect(letter.error).toHaveLength(1_000);
});

it('replays a dead letter once, however many ask at the same time', async () => {
  const { handler, database, eventId } = await buryOne();
  handler.mockImplementation(() => {});

  const answers = await Promise.all(
    [1, 2, 3].map(() => bed.bus.call(replayDeadLetter, { eventId })),
  );

  expect(answers.filter((answer) => answer instanceof Refusal)).toMatchObject([
    { code: 'dead_letter_not_found' },
    { code: 'dead_letter_not_found' },
  ]);
  expect(await effects(database)).toEqual(['A']);
  expect(await deadLetters()).toEqual([]);
  await eventually(() =>
    expect(bed.events(AlertCleared)).toMatchObject([{ kinds: ['dead_letter'], subject: eventId }]),
  );
});

it('keeps a dead letter whose replay fails, and says why', async () => {
  const { database, eventId } = await buryOne();

  expect(await bed.bus.call(replayDeadLetter, { eventId })).toMatchObject({
    code: 'replay_failed',
    message: expect.stringContaining('out of order'),
  });
  expect(await effects(database)).toEqual([]);
  expect(await deadLetters()).toMatchObject([{ eventId, attempts: 4 }]);
  expect(await bed.bus.call(replayDeadLetter, { eventId: 'no id' })).toMatchObject({
    kind: 'not_found',
  });
});

it('does not retry an event that cannot be read', async () => {
  const handler = jest.fn();
  await bed.start(consumer(handler));
  const { subject } = OrderCompleted;
  const nats = bed.link.connection;

  await storeEvent(nats, { id: crypto.randomUUID(), subject, body: Uint8Array.of(10, 200) });
  await drained(bed);
  await nats.jetstream().publish(subject, new Uint8Array());
  await drained(bed);

  expect(handler).not.toHaveBeenCalled();
  expect(await deadLetters()).toMatchObject([
    { attempts: 1, error: expect.stringContaining('not a scanvend.order.v1.OrderCompleted') },
    { attempts: 1, error: expect.stringContaining('has no id') },
  ]);
});

it('raises no alert about an alert', async () => {
  @Controller()
  class Failing {
    @OnEvent(AlertRaised)
    handle() {
      throw new Error('no');
    }
  }
  const { database } = await bed.start(serviceWith('admin', Failing), { EVENT_MAX_ATTEMPTS: '1' });

  await bed.send(AlertRaised, { service: 'order', kind: 'test', subject: 'A', message: 'm' });

  await eventually(async () =>
    expect(await database.query('SELECT FROM dead_letter')).toHaveLength(1),
  );
  expect(await database.query('SELECT FROM outbox')).toEqual([]);
});
