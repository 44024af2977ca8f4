import { AlertRaised } from '#libs/contracts';
import type { Database, Transaction } from '#libs/messaging';
import { eventually } from '#test/eventually';
import { TestBed } from '#test/service';
import { Inbox } from '../src/inbox/inbox.js';
import { completed, consumer, effects, gate, OrderCompleted, producer } from './fixture.js';
import { consumerState, drained } from './stream-state.js';

let bed: TestBed;
beforeEach(async () => (bed = await TestBed.create()));
afterEach(() => bed.close());

/** The effects, grouped by the transaction that wrote them. */
async function commits(database: Database) {
  const rows = await database.query<{ orderNos: string[] }>(
    'SELECT array_agg(order_no ORDER BY order_no) AS "orderNos" FROM effect GROUP BY xmin::text',
  );
  return rows.map((row) => row.orderNos.join()).sort();
}

describe('events that arrive while their consumer is busy', () => {
  /** The events gather behind one called `first`. */
  async function handle(send: () => Promise<unknown>, hook?: Parameters<typeof consumer>[0]) {
    const [busy, release] = [gate(), gate()];
    const { app, database } = await bed.start(
      consumer((event, tx) =>
        event.orderNo === 'first' ? (busy.open(), release.opened) : hook?.(event, tx),
      ),
      { EVENT_CONCURRENCY: '1', EVENT_MAX_ATTEMPTS: '1' },
    );
    const receive = jest.spyOn(app.get(Inbox), 'receive');
    await bed.send(OrderCompleted, completed('first'));
    await busy.opened;
    await send();
    // What JetStream has delivered may still be on its way.
    await eventually(async () =>
      expect(await consumerState(bed)).toMatchObject({
        num_pending: 0,
        delivered: { consumer_seq: receive.mock.calls.length },
      }),
    );
    release.open();
    await drained(bed);
    return database;
  }

  const sendAll = (orderNos: string[]) => async () => {
    for (const orderNo of orderNos) await bed.send(OrderCompleted, completed(orderNo));
  };

  it('share a transaction, in which a copy is still handled once', async () => {
    const database = await handle(async () => {
      const id = await bed.send(OrderCompleted, completed('A'));
      await bed.send(OrderCompleted, completed('A'), id);
      await bed.send(OrderCompleted, completed('B'), crypto.randomUUID().toUpperCase());
    });

    expect(await commits(database)).toEqual(['A,B', 'first']);
  });

  it.each([
    ['throws', () => Promise.reject(new Error('never'))],
    ['swallows an SQL error', (tx: Transaction) => tx.query('SELECT 1 / 0').catch(() => undefined)],
  ])('lose no attempt, and leave nothing twice, when one of them %s', async (_, fail) => {
    const actions: string[] = [];
    const database = await handle(sendAll(['A', 'bad', 'C']), async ({ orderNo }, tx) => {
      tx.record(orderNo, 'tried', '');
      tx.raiseAlert({ kind: 'test', subject: orderNo, message: '' });
      tx.afterCommit(() => actions.push(orderNo));
      if (orderNo === 'bad') await fail(tx);
    });

    expect(await effects(database)).toEqual(['A', 'C', 'first']);
    expect(actions.sort()).toEqual(['A', 'C']);
    expect(await database.query('SELECT order_no FROM timeline_step ORDER BY 1')).toEqual([
      { order_no: 'A' },
      { order_no: 'C' },
    ]);
    expect(await database.query('SELECT FROM dead_letter')).toHaveLength(1);
    await eventually(() => expect(bed.events(AlertRaised)).toHaveLength(3));
    expect(bed.events(AlertRaised, { kind: 'test' })).toHaveLength(2);
  });
});

it('gives way to a transaction that it would deadlock with', async () => {
  const { database } = await bed.start(producer, { EVENT_CONCURRENCY: '1' });
  const shared = database.sharedCommits();
  const lock = (tx: Transaction, key: number) =>
    tx.query('SELECT pg_advisory_xact_lock($1)', [key]);
  const locked = gate();
  const failures: string[] = [];
  let pieces;

  await database.transaction(async (tx) => {
    await lock(tx, 2);
    pieces = Promise.all(
      [0, 1, 2].map((key) =>
        shared.transaction(`${key}`, async (piece) => {
          await lock(piece, key).catch((error) => {
            failures.push(error.code);
            throw error;
          });
          if (key === 1) locked.open();
          return key;
        }),
      ),
    );
    await locked.opened;
    await lock(tx, 1);
  });

  expect(await pieces).toEqual([0, 1, 2]);
  const LOCK_NOT_AVAILABLE = '55P03';
  expect(failures).toEqual([LOCK_NOT_AVAILABLE]);
});

it('lets other work pass any amount that waits for one locked row', async () => {
  const { database } = await bed.start(producer, { EVENT_CONCURRENCY: '2', COMMIT_BATCH: '1' });
  const shared = database.sharedCommits();
  const lock = (tx: Transaction) => tx.query('SELECT pg_advisory_xact_lock(1)');
  let waiting;

  const passed = await database.transaction(async (tx) => {
    await lock(tx);
    waiting = Promise.allSettled([1, 2, 3].map(() => shared.transaction('locked', lock)));
    return shared.transaction('other', () => 'passed');
  });

  expect(passed).toBe('passed');
  await waiting;
});

it('keeps the plans of shared work only, and its settings end with it', async () => {
  const { database } = await bed.start(producer);
  const isKept = async (tx: Transaction, statement: string) => {
    await tx.query(statement, [1]);
    const kept = await tx.query('SELECT FROM pg_prepared_statements WHERE statement = $1', [
      statement,
    ]);
    return [kept.length > 0, ...(await tx.query('SHOW enable_seqscan'))];
  };

  expect(
    await database.sharedCommits().transaction('key', (tx) => isKept(tx, 'SELECT $1::int + 1')),
  ).toEqual([true, { enable_seqscan: 'off' }]);
  expect(await database.transaction((tx) => isKept(tx, 'SELECT $1::int + 2'))).toEqual([
    false,
    { enable_seqscan: 'on' },
  ]);
});
