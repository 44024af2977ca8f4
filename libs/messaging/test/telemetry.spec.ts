import { recordsOf } from '#libs/contracts';
import { Log } from '#libs/runtime';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { scrape } from '#test/metrics';
import { type RunningService, TestBed } from '#test/service';
import { startCollector } from '../../../test/telemetry/collector.js';
import { completed, consumer, effects, emit, gate, OrderCompleted, producer } from './fixture.js';

const LAG = 'consumer_lag_events{subject="evt.order.completed"}';
const FAILURES = 'event_failures_total{subject="evt.order.completed"}';
const UNSENT = 'outbox_lag_seconds{state="unsent"}';
const SENT = 'outbox_lag_seconds{state="sent"}';

let bed: TestBed;
beforeEach(async () => (bed = await TestBed.create()));
afterEach(() => bed.close());

const expectMetrics = (service: RunningService, expected: Record<string, number>) =>
  eventually(async () => expect(await scrape(service)).toMatchObject(expected));

describe('metrics', () => {
  it('show the same backlog at every replica', async () => {
    const { open, opened } = gate();
    const slow = consumer(() => opened);
    const replicas = [await bed.start(slow), await bed.start(slow)];
    try {
      for (let n = 0; n < 12; n++) await bed.send(OrderCompleted, completed(`A${n}`));
      for (const replica of replicas) await expectMetrics(replica, { [LAG]: 12 });
    } finally {
      open();
    }
    for (const replica of replicas) await expectMetrics(replica, { [LAG]: 0 });
  });

  it('count failed attempts, and show a dead letter until it is replayed', async () => {
    const handler = jest.fn((): void => {
      throw new Error('out of order');
    });
    const service = await bed.start(consumer(handler), { EVENT_MAX_ATTEMPTS: '3' });
    await expectMetrics(service, { [FAILURES]: 0, dead_letters: 0 });

    const eventId = await bed.send(OrderCompleted, completed('A'));
    await expectMetrics(service, { [FAILURES]: 3, dead_letters: 1 });

    handler.mockImplementation(() => undefined);
    await bed.bus.demand(recordsOf('settlement').replayDeadLetter, { eventId });
    await expectMetrics(service, { dead_letters: 0 });
  });

  it("follow an event's age through an outage of NATS, and then of its consumer", async () => {
    const service = await bed.start(producer, { OUTBOX_CONFIRM_MS: '50' });
    const expectAnHour = (lag: string) =>
      eventually(async () => expect((await scrape(service))[lag]).toBeGreaterThanOrEqual(3_600));
    await bed.hub.pause();
    await expectMetrics(service, { nats_up: 0, database_up: 1, [UNSENT]: 0 });

    await emit(service.database, 'A');
    await service.database.query(`UPDATE outbox SET created_at = now() - interval '1 hour'`);
    await expectAnHour(UNSENT);

    await bed.hub.resume();
    await expectMetrics(service, { nats_up: 1, [UNSENT]: 0 });
    await expectAnHour(SENT);

    await bed.start(consumer());
    await expectMetrics(service, { [SENT]: 0 });
  });

  it('count an event that JetStream refuses', async () => {
    const service = await bed.start(producer);
    const { streams } = await bed.link.connection.jetstreamManager();
    await streams.update('EVENTS', { max_msg_size: 1 });

    await emit(service.database, 'A');

    await eventually(async () => {
      const samples = await scrape(service);
      expect(samples['outbox_publishes_total{result="failed"}']).toBeGreaterThan(0);
      expect(samples['outbox_publishes_total{result="ok"}']).toBe(0);
    });
  });

  it('leave out what the database cannot tell, and do not call it zero', async () => {
    const service = await bed.start(producer);
    await expectMetrics(service, { database_up: 1, dead_letters: 0 });

    jest.spyOn(service.database, 'query').mockReturnValue(new Promise(() => {}));
    const scraped = scrape(service);
    jest.restoreAllMocks();

    const samples = await scraped;
    expect(samples).toMatchObject({ database_up: 0, nats_up: 1 });
    expect(samples).not.toHaveProperty('dead_letters');
  });

  it('name the setting when their port is taken', async () => {
    const settings = { METRICS_PORT: String(await freePort()) };
    await bed.start(producer, settings);

    await expect(bed.start(producer, settings)).rejects.toThrow('METRICS_PORT');
  });
});

it('logs the name of a step that committed, and nothing of one that was rolled back', async () => {
  const { app, database } = await bed.start(producer);
  const info = jest.spyOn(app.get(Log), 'info');

  const failing = database.transaction((tx) => {
    tx.record('A', 'undone', '');
    throw new Error('no');
  });
  await expect(failing).rejects.toThrow('no');
  await database.transaction((tx) => tx.record('A', 'done', 'words of a customer'));

  expect(info.mock.calls).toEqual([[{ step: 'done' }, 'An order took a step']]);
});

describe('tracing', () => {
  it('leaves nothing in the outbox but the ids while it is off', async () => {
    const { database } = await bed.start(producer);
    await emit(database, 'A');

    expect(await database.query('SELECT baggage, traceparent FROM outbox')).toEqual([
      { baggage: 'orderNo=A', traceparent: null },
    ]);
  });

  it('keeps the orders of one transaction apart, marks a failed attempt, and flushes at a stop', async () => {
    const collector = await startCollector();
    const settings = { OTEL_EXPORTER_OTLP_ENDPOINT: `${collector.url}/` };
    let hasFailed = false;
    const failOnce = consumer(({ orderNo }) => {
      if (orderNo !== 'A' || hasFailed) return;
      hasFailed = true;
      throw new RangeError('words of a customer');
    });
    const services = [await bed.start(producer, settings), await bed.start(failOnce, settings)];

    await emit(services[0].database, 'A', 'B');
    await eventually(async () => expect(await effects(services[1].database)).toEqual(['A', 'B']));
    for (const service of services) await service.stop();
    collector.close();

    const [{ spanId: parentSpanId, traceId }, ...attempts] = collector
      .spansOf('A')
      .sort((a, b) => a.service.localeCompare(b.service));
    expect(attempts).toMatchObject([
      { traceId, parentSpanId, status: { code: 2 }, attributes: { 'error.type': 'RangeError' } },
      { traceId, parentSpanId, status: { code: 0 } },
    ]);
    expect(collector.spansOf('B')).toMatchObject([{ traceId: expect.not.stringMatching(traceId) }]);
    expect(collector.bodies.join()).not.toContain('words of a customer');
  });

  it('goes on working, and warns, while the collector is away', async () => {
    const OTEL_EXPORTER_OTLP_ENDPOINT = `http://127.0.0.1:${await freePort()}`;
    const service = await bed.start(consumer(), { OTEL_EXPORTER_OTLP_ENDPOINT });
    const warn = jest.spyOn(service.app.get(Log), 'warn');

    await bed.deliver(service, OrderCompleted, completed('A'));
    expect(await effects(service.database)).toEqual(['A']);
    await service.stop();

    await eventually(() =>
      expect(warn).toHaveBeenCalledWith(expect.anything(), expect.stringContaining('collector')),
    );
  });
});
