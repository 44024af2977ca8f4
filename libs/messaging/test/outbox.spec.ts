import { recordsOf } from '#libs/contracts';
import { type Database, Link, type Transaction } from '#libs/messaging';
import { eventually } from '#test/eventually';
import { TestBed } from '#test/service';
import { Prune } from '../src/database/prune.js';
import { completed, consumer, effects, emit, gate, OrderCompleted, producer } from './fixture.js';
import { drained } from './stream-state.js';

const QUICK_CONFIRM = { OUTBOX_CONFIRM_MS: '100' };

let bed: TestBed;
beforeEach(async () => (bed = await TestBed.create()));
afterEach(() => bed.close());

function expectEffects(database: Database, orderNos: string[]) {
  return eventually(async () => expect(await effects(database)).toEqual(orderNos));
}

function expectOutbox(database: Database, states: string[]) {
  return eventually(async () => {
    const rows = await database.query<{ state: string }>('SELECT state FROM outbox ORDER BY 1');
    expect(rows.map((row) => row.state)).toEqual(states);
  });
}

it('sends an event when it is committed, without waiting for a poll', async () => {
  const receiver = await bed.start(consumer());
  const sender = await bed.start(producer, { SWEEP_INTERVAL_MS: '600000' });

  await emit(sender.database, 'A');
  await expectEffects(receiver.database, ['A']);
  await emit(sender.database, 'B');
  await expectEffects(receiver.database, ['A', 'B']);
});

it('sends nothing from a transaction that rolls back', async () => {
  const { database } = await bed.start(producer);

  const failing = database.transaction(async (tx) => {
    tx.emit(OrderCompleted, completed('A'));
    await tx.query('SELECT 1 / 0');
  });

  await expect(failing).rejects.toThrow('division by zero');
  await expectOutbox(database, []);
});

it('refuses an event once its transaction has ended', async () => {
  const { database } = await bed.start(producer);
  const ended = await database.transaction((tx: Transaction) => tx);

  expect(() => ended.emit(OrderCompleted, completed('A'))).toThrow('The transaction has ended');
});

it('sends a row that commits after a later row was relayed', async () => {
  const receiver = await bed.start(consumer());
  const { database } = await bed.start(producer);
  // Holds the first transaction between writing its outbox row and its commit.
  await database.query(`
    CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF position('first' IN NEW.body) > 0 THEN PERFORM pg_advisory_xact_lock(1); END IF;
      RETURN NULL;
    END $$`);
  await database.query(
    'CREATE TRIGGER hold AFTER INSERT ON outbox FOR EACH ROW EXECUTE FUNCTION hold()',
  );

  let first;
  await database.transaction(async (holder) => {
    await holder.query('SELECT pg_advisory_xact_lock(1)');
    first = emit(database, 'first');
    await eventually(async () => {
      const waiting = await database.query(`
        SELECT FROM pg_locks JOIN pg_database d ON d.oid = database
        WHERE NOT granted AND datname = current_database()`);
      expect(waiting).toHaveLength(1);
    });
    await emit(database, 'second');
    await expectEffects(receiver.database, ['second']);
  });
  await first;

  await expectEffects(receiver.database, ['first', 'second']);
});

it('sends each row once from two replicas', async () => {
  const receiver = await bed.start(consumer());
  // So that each looks for unsent rows while the other is sending.
  const restless = { SWEEP_INTERVAL_MS: '20' };
  const replicas = [await bed.start(producer, restless), await bed.start(producer, restless)];
  const published = bed.link.connection.subscribe(OrderCompleted.subject);
  await bed.link.connection.flush();
  const orderNos = Array.from({ length: 40 }, (_, n) => `O${n}`).sort();

  await Promise.all(orderNos.map((orderNo, n) => emit(replicas[n % 2].database, orderNo)));

  await expectEffects(receiver.database, orderNos);
  await bed.link.connection.flush();
  expect(published.getReceived()).toBe(40);
});

it('sends more than one batch from one transaction', async () => {
  const receiver = await bed.start(consumer());
  const { database } = await bed.start(producer, { SWEEP_INTERVAL_MS: '600000' });
  const orderNos = Array.from({ length: 250 }, (_, n) => `O${n}`).sort();

  await emit(database, ...orderNos);

  await expectEffects(receiver.database, orderNos);
});

describe('when NATS fails', () => {
  it('starts and commits while it is down, and another replica sends later', async () => {
    await bed.hub.pause();
    const receiver = await bed.start(consumer());
    const sender = await bed.start(producer);
    await emit(sender.database, 'A');
    await expectOutbox(sender.database, ['unsent']);
    await sender.stop();

    await bed.start(producer);
    await bed.hub.resume();

    await expectEffects(receiver.database, ['A']);
  });

  it('resends what a deleted store held, and nothing that was handled has a second effect', async () => {
    const sender = await bed.start(producer, QUICK_CONFIRM);
    const early = await bed.start(consumer());
    await emit(sender.database, 'handled');
    await expectEffects(early.database, ['handled']);
    await expectOutbox(sender.database, ['confirmed']);
    await early.stop();
    await emit(sender.database, 'lost 1', 'lost 2');
    await expectOutbox(sender.database, ['confirmed', 'sent', 'sent']);

    await bed.hub.resume({ deleteStore: true });
    const { database } = await bed.start(consumer());

    await expectOutbox(sender.database, ['confirmed', 'confirmed', 'confirmed']);
    await drained(bed);
    expect(await effects(database)).toEqual(['handled', 'lost 1', 'lost 2']);
  });

  it('carries on without a restart when the store is deleted under running services', async () => {
    const handling = gate();
    const release = gate();
    const receiver = await bed.start(
      consumer(() => (handling.open(), release.opened)),
      {
        EVENT_CONCURRENCY: '1',
        COMMIT_BATCH: '1',
      },
    );
    const sender = await bed.start(producer);
    await emit(sender.database, 'in hand');
    await handling.opened;
    await emit(sender.database, 'queued');
    await expectOutbox(sender.database, ['sent', 'sent']);

    await bed.hub.resume({ deleteStore: true });
    release.open();
    await emit(sender.database, 'later');

    await expectEffects(receiver.database, ['in hand', 'later', 'queued']);
  });

  it('resends a tail that is silently lost, within the window in which repeats are dropped', async () => {
    const sender = await bed.start(producer, QUICK_CONFIRM);
    await emit(sender.database, 'A');
    await expectOutbox(sender.database, ['sent']);

    const manager = await bed.link.connection.jetstreamManager();
    await manager.streams.deleteMessage('EVENTS', 1);
    const receiver = await bed.start(consumer());

    await expectEffects(receiver.database, ['A']);
  });

  it('dials again after the connection is closed', async () => {
    const receiver = await bed.start(consumer());
    await receiver.app.get(Link).connection.close();

    await bed.send(OrderCompleted, completed('A'));

    await expectEffects(receiver.database, ['A']);
  });
});

it('keeps an event until each of its consumers has confirmed it', async () => {
  const receiver = await bed.start(consumer());
  const { database } = await bed.start(producer, QUICK_CONFIRM);
  const forTwo = { ...OrderCompleted, consumers: ['settlement', 'payment'] } as const;

  await database.transaction((tx) => tx.emit(forTwo, completed('A')));
  await eventually(async () =>
    expect(await database.query('SELECT awaiting FROM outbox')).toEqual([
      { awaiting: ['payment'] },
    ]),
  );
  await bed.answer(recordsOf('payment').listUnrecorded, () => ({
    eventIds: [],
    retryingEventIds: [],
  }));

  await expectOutbox(database, ['confirmed']);
  expect(await effects(receiver.database)).toEqual(['A']);
});

it('sends no copies of an event that is being retried, so its attempts stay bounded', async () => {
  const handler = jest.fn(() => Promise.reject(new Error('never')));
  const retries = { EVENT_MAX_ATTEMPTS: '5', EVENT_RETRY_MS: '300' };
  const receiver = await bed.start(consumer(handler), retries);
  const { database } = await bed.start(producer, { OUTBOX_CONFIRM_MS: '600000' });

  await emit(database, 'A');

  // Until its first failure is recorded it would count as lost. From then on, every sweep asks.
  await eventually(async () =>
    expect(await receiver.database.query('SELECT FROM failed_attempt')).toHaveLength(1),
  );
  await eventually(async () => {
    await database.query(`UPDATE outbox SET due_at = now() WHERE state = 'sent'`);
    expect(await database.query('SELECT state FROM outbox')).toEqual([{ state: 'confirmed' }]);
  });
  await drained(bed);
  expect(handler).toHaveBeenCalledTimes(5);
  expect(await database.query('SELECT sends FROM outbox')).toEqual([{ sends: 1 }]);
});

it('resends an event that is lost while it waits for a retry', async () => {
  const handler = jest.fn().mockRejectedValueOnce(new Error('not yet'));
  const receiver = await bed.start(consumer(handler), {
    EVENT_RETRY_MS: '2000',
    EVENT_ACK_WAIT_MS: '500',
  });
  const sender = await bed.start(producer, QUICK_CONFIRM);
  await emit(sender.database, 'A');
  await eventually(() => expect(handler).toHaveBeenCalled());

  await bed.hub.resume({ deleteStore: true });

  await expectEffects(receiver.database, ['A']);
});

it('sends no copies to a consumer that cannot say what it has', async () => {
  const asked = jest.fn((): never => {
    throw new Error('database down');
  });
  await bed.answer(recordsOf('settlement').listUnrecorded, asked);
  const { database } = await bed.start(producer, QUICK_CONFIRM);

  await emit(database, 'A');

  await eventually(() => expect(asked.mock.calls.length).toBeGreaterThan(2));
  expect(await database.query('SELECT state, sends FROM outbox')).toEqual([
    { state: 'sent', sends: 1 },
  ]);
});

it('deletes only confirmed events and failed attempts after a week, and inbox rows after a month', async () => {
  const { app, database } = await bed.start(producer, { SWEEP_INTERVAL_MS: '600000' });
  await database.query(`
    INSERT INTO outbox (subject, body, awaiting, state, due_at) VALUES
      ('old', '', '{}', 'confirmed', now() - interval '8 days'),
      ('recent', '', '{}', 'confirmed', now() - interval '6 days'),
      ('unconfirmed', '', '{settlement}', 'sent', now() - interval '40 days')`);
  await database.query(`
    INSERT INTO inbox VALUES (gen_random_uuid(), now() - interval '31 days'),
                             (gen_random_uuid(), now() - interval '29 days')`);
  await database.query(`
    INSERT INTO failed_attempt VALUES (gen_random_uuid(), 1, now() - interval '8 days'),
                                      (gen_random_uuid(), 2, now() - interval '6 days')`);

  app.get(Prune).wake();

  await eventually(async () => {
    expect(await database.query('SELECT FROM inbox')).toHaveLength(1);
    expect(await database.query('SELECT attempts FROM failed_attempt')).toEqual([{ attempts: 2 }]);
    expect(await database.query('SELECT subject FROM outbox ORDER BY 1')).toEqual([
      { subject: 'recent' },
      { subject: 'unconfirmed' },
    ]);
  });
});

it('deletes a dead letter a month after its replay, and never one that waits', async () => {
  const { app, database } = await bed.start(producer);
  await database.query(`
    INSERT INTO dead_letter (event_id, subject, body, error, attempts, failed_at, replayed_at)
    SELECT gen_random_uuid(), subject, '', '', 1, now() - interval '400 days', now() - age
    FROM (VALUES ('old', interval '31 days'), ('recent', '29 days'), ('waiting', NULL))
      AS letter (subject, age)`);

  app.get(Prune).wake();

  await eventually(async () =>
    expect(await database.query('SELECT subject FROM dead_letter ORDER BY 1')).toEqual([
      { subject: 'recent' },
      { subject: 'waiting' },
    ]),
  );
});
