import { join } from 'node:path';
import { Controller } from '@nestjs/common';
import { execa } from 'execa';
import { AlertRaised, OrderCompleted, recordsOf } from '#libs/contracts';
import { OnEvent } from '#libs/messaging';
import { eventually } from '#test/eventually';
import { fromSource } from '#test/from-source';
import { TestBed } from '#test/service';
import { completed, consumer, effects, gate, serviceWith } from './fixture.js';
import { consumerState, drained } from './stream-state.js';

let bed: TestBed;
beforeEach(async () => (bed = await TestBed.create()));
afterEach(() => bed.close());

describe('duplicates', () => {
  it('handles an event once when five copies arrive together and one more later', async () => {
    const { database } = await bed.start(consumer());
    const id = crypto.randomUUID();

    await Promise.all([1, 2, 3, 4, 5].map(() => bed.send(OrderCompleted, completed('A'), id)));
    await drained(bed);
    await bed.send(OrderCompleted, completed('A'), id);

    expect((await drained(bed)).delivered.stream_seq).toBe(6);
    expect(await effects(database)).toEqual(['A']);
  });

  it('handles two events that have the same body', async () => {
    const { database } = await bed.start(consumer());

    await bed.send(OrderCompleted, completed('A'));
    await bed.send(OrderCompleted, completed('A'));

    await drained(bed);
    expect(await effects(database)).toEqual(['A', 'A']);
  });
});

describe('a handler that throws', () => {
  it('leaves no write, event, step or action behind, and is tried again', async () => {
    const actions: number[] = [];
    let attempts = 0;
    const { database } = await bed.start(
      consumer((_event, tx) => {
        const attempt = (attempts += 1);
        tx.raiseAlert({ kind: 'test', subject: 'A', message: `attempt ${attempt}` });
        tx.record('A', 'tried', `attempt ${attempt}`);
        tx.afterCommit(() => actions.push(attempt));
        if (attempt < 3) throw new Error('not yet');
      }),
    );

    await bed.send(OrderCompleted, completed('A'));

    await drained(bed);
    expect(await effects(database)).toEqual(['A']);
    expect(actions).toEqual([3]);
    expect(await database.query('SELECT FROM outbox')).toHaveLength(1);
    await eventually(() =>
      expect(bed.events(AlertRaised)).toMatchObject([{ message: 'attempt 3' }]),
    );
    const { steps } = await bed.bus.demand(recordsOf('settlement').listSteps, { orderNo: 'A' });
    expect(steps).toMatchObject([{ name: 'tried', detail: 'attempt 3' }]);
  });

  it('does not hold up other events', async () => {
    const { database } = await bed.start(
      consumer(({ orderNo }) => {
        if (orderNo === 'bad') throw new Error('never');
      }),
      { EVENT_CONCURRENCY: '1', EVENT_RETRY_MS: '60000' },
    );

    await bed.send(OrderCompleted, completed('bad'));
    await bed.send(OrderCompleted, completed('good'));

    await eventually(async () => expect(await effects(database)).toEqual(['good']));
  });

  it('is not taken for a success when it swallows an SQL error', async () => {
    let attempts = 0;
    const { database } = await bed.start(
      consumer(async (_event, tx) => {
        if ((attempts += 1) === 1) await tx.query('SELECT 1 / 0').catch(() => undefined);
      }),
    );

    await bed.send(OrderCompleted, completed('A'));

    await drained(bed);
    expect(await effects(database)).toEqual(['A']);
  });

  it('is tried again after the database has dropped its connection', async () => {
    let attempts = 0;
    const { database } = await bed.start(
      consumer(async (_event, tx) => {
        if ((attempts += 1) === 1) await tx.query('SELECT pg_terminate_backend(pg_backend_pid())');
      }),
    );

    await bed.send(OrderCompleted, completed('A'));

    await drained(bed);
    expect(await effects(database)).toEqual(['A']);
    expect(attempts).toBe(2);
  });
});

describe('a process that is killed', () => {
  async function crash(moment: string) {
    const env = { ...(await bed.environmentOf(consumer())), EVENT_ACK_WAIT_MS: '1000' };
    await bed.send(OrderCompleted, completed('A'));
    const script = join(import.meta.dirname, 'crashing-consumer.ts');
    const child = await execa('node', fromSource(script), {
      env: { ...env, CRASH_AT: moment },
      reject: false,
      timeout: 50_000,
    });
    expect(child).toMatchObject({ signal: 'SIGKILL', stderr: '' });
    expect((await consumerState(bed)).ack_floor.stream_seq).toBe(0);
  }

  it.each([
    ['between commit and acknowledgement', 0],
    ['before commit', 1],
  ])('%s has its effect once', async (moment, expectedRuns) => {
    await crash(moment);

    const handler = jest.fn();
    const { database } = await bed.start(consumer(handler), { EVENT_ACK_WAIT_MS: '1000' });

    expect((await drained(bed)).delivered.consumer_seq).toBeGreaterThan(1);
    expect(handler).toHaveBeenCalledTimes(expectedRuns);
    expect(await effects(database)).toEqual(['A']);
  });
});

describe('two replicas', () => {
  it('migrate together, share the events, and handle each once', async () => {
    // Their schema is then empty, and not a migrated copy.
    await bed.environmentOf(consumer());
    const busy = new Set<string>();
    const release = gate();
    const [{ database }] = await Promise.all([
      bed.start(consumer(() => (busy.add('first'), release.opened))),
      bed.start(consumer(() => (busy.add('second'), release.opened))),
    ]);
    const orderNos: string[] = [];
    const send = (orderNo = `O${orderNos.length}`) => {
      orderNos.push(orderNo);
      return bed.send(OrderCompleted, completed(orderNo));
    };

    // Neither finishes an event until the other has one too. No copy comes before that: a replica
    // that got only copies would wait for the other's claims, and never reach its handler.
    await eventually(async () => {
      await send();
      expect(busy.size).toBe(2);
    }).finally(release.open);
    for (let n = 0; n < 60; n++) {
      const id = await send(`T${n}`);
      await bed.send(OrderCompleted, completed(`T${n}`), id);
    }

    await drained(bed);
    expect(await effects(database)).toEqual(orderNos.sort());
  });

  it('pull only what they can start, and keep a slow event from being redelivered', async () => {
    const release = gate();
    const started: string[] = [];
    const slow = consumer(({ orderNo }) => (started.push(orderNo), release.opened));
    const settings = { EVENT_CONCURRENCY: '2', COMMIT_BATCH: '1', EVENT_ACK_WAIT_MS: '4500' };
    const { database } = await bed.start(slow, settings);
    const heartbeats = bed.link.connection.subscribe('$JS.ACK.EVENTS.>');
    for (const orderNo of 'ABC') await bed.send(OrderCompleted, completed(orderNo));

    await eventually(() => expect(started).toHaveLength(2));
    expect(await consumerState(bed)).toMatchObject({ num_ack_pending: 2, num_pending: 1 });

    // The second replica has a free slot, which a redelivery would take.
    await bed.start(slow, settings);
    // Three beats of each event last as long as its wait, so a tenth comes after that.
    await eventually(() => expect(heartbeats.getReceived()).toBeGreaterThan(9));
    release.open();

    expect((await drained(bed)).delivered.consumer_seq).toBe(3);
    expect(await effects(database)).toEqual(['A', 'B', 'C']);
  });
});

describe('starting and stopping', () => {
  it('finishes and acknowledges the event in hand before it stops', async () => {
    const handling = gate();
    const release = gate();
    const service = await bed.start(consumer(() => (handling.open(), release.opened)));
    await bed.send(OrderCompleted, completed('A'));
    await handling.opened;

    const stopped = service.stop();
    await eventually(() =>
      expect(bed.bus.call(recordsOf('settlement').listDeadLetters, {})).rejects.toThrow(
        'no replica',
      ),
    );
    release.open();
    await stopped;

    expect((await drained(bed)).delivered.consumer_seq).toBe(1);
    expect(await effects((await bed.start(consumer())).database)).toEqual(['A']);
  });

  it('makes its consumer again when that is deleted, and repeats nothing', async () => {
    const { database } = await bed.start(consumer());
    await bed.send(OrderCompleted, completed('A'));
    await drained(bed);

    const manager = await bed.link.connection.jetstreamManager();
    await manager.consumers.delete('EVENTS', 'settlement_evt_order_completed');
    await bed.send(OrderCompleted, completed('B'));

    await drained(bed);
    expect(await effects(database)).toEqual(['A', 'B']);
  });

  function listener() {
    @Controller()
    class Listener {
      @OnEvent(OrderCompleted)
      handle() {}
    }
    return Listener;
  }

  it('refuses a consumer that the contract does not name', async () => {
    await expect(bed.start(serviceWith('catalog', listener()))).rejects.toThrow(
      'catalog is not a declared consumer of evt.order.completed',
    );
  });

  it('refuses two handlers for one event', async () => {
    await expect(bed.start(serviceWith('settlement', listener(), listener()))).rejects.toThrow(
      'settlement has two handlers for evt.order.completed',
    );
  });
});
