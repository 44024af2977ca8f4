import { eventually } from '#test/eventually';
import { acceptsConnections } from '../../cli/src/processes/ports.js';
import { type Platform, startPlatform } from './platform.js';
import { closeStores, openStore } from './store.js';

let platform: Platform;
beforeAll(async () => void (platform = await startPlatform()));
afterEach(closeStores);
afterAll(() => platform.close());

describe('a printer', () => {
  it('that has forgotten the job leaves it uncertain', async () => {
    const store = await openStore(platform);
    const { printer } = store;
    printer.behave({ holdAfterImpressions: 1 });
    const agent = await store.startAgent();
    const job = await platform.order(printer.id, 2);
    await eventually(() => expect(printer.printed()).toHaveLength(1));

    await agent.stop();
    await printer.resume();
    printer.behave({});
    await store.startAgent();

    expect((await job.doubt()).reason).toBe('The printer no longer knows the job');
    const next = await platform.order(printer.id, 1);
    await next.result();
    expect(job.results()).toEqual([]);
    expect(printer.printed()).toEqual([job.pdf, next.pdf]);
  });

  it('that confirms the document but never begins the job does not block its queue', async () => {
    const store = await openStore(platform);
    const { printer } = store;
    printer.tap.mishaps.set('Send-Document', 'feign-success');
    await store.startAgent({ PRINTER_SILENCE_MS: '2000' });

    const job = await platform.order(printer.id, 2);

    expect((await job.doubt()).reason).toBe('The printer never began the job');
    printer.tap.mishaps.clear();
    const next = await platform.order(printer.id, 1);
    await next.result();
    expect(printer.printed()).toEqual([next.pdf]);
  });

  it('that takes the document and then answers garbage gets it only once', async () => {
    const store = await openStore(platform);
    const { printer } = store;
    printer.tap.mishaps
      .set('Send-Document', 'garble-answer')
      .set('Get-Job-Attributes', 'garble-answer');
    await store.startAgent({ PRINTER_SILENCE_MS: '500' });

    const job = await platform.order(printer.id, 2);

    expect((await job.doubt()).reason).toMatch(/^The printer stopped answering/);
    await eventually(() => expect(printer.printed()).toEqual([job.pdf]));
    expect([printer.tap.count('Send-Document'), job.results()]).toEqual([1, []]);
  });
});

describe('the link', () => {
  it('has a leaf node that is restarted if it dies, and ends with the agent', async () => {
    const store = await openStore(platform);
    const agent = store.spawnAgent();
    await platform.expectReason(store.printer.id, undefined);

    process.kill(agent.leafPids()[0]!, 'SIGKILL');
    const job = await platform.order(store.printer.id);
    expect(await job.result()).toMatchObject({ delivered: 1 });
    await eventually(() => expect(agent.leafPids()).toHaveLength(2));

    agent.child.kill('SIGTERM');
    expect(await agent.exited).toEqual([0, null]);
    const leafPort = Number(new URL(store.environment.NATS_URL).port);
    await expect(acceptsConnections(leafPort)).rejects.toThrow('ECONNREFUSED');
  });

  it('may be down when a job ends: the result outlasts a restart and the printer’s memory', async () => {
    const store = await openStore(platform);
    const { printer } = store;
    printer.behave({ holdAfterImpressions: 1 });
    const agent = await store.startAgent();
    const job = await platform.order(printer.id, 2);
    await job.reaches('job_submitted');

    await platform.bed.hub.pause();
    printer.behave({});
    await eventually(() =>
      expect(store.journal()).toMatchObject([{ format: 1, outcome: { kind: 'ended' } }]),
    );
    await agent.stop();
    await printer.resume();
    await store.startAgent();
    await platform.bed.hub.resume();

    await job.reaches('job_printed');
    await eventually(() => expect(store.journal()).toEqual([]));
    expect(printer.printed()).toEqual([job.pdf]);
  });
});
