import { setTimeout as sleep } from 'node:timers/promises';
import { Evidence, PrintAgent, PrintRequested } from '#libs/contracts';
import { Bus } from '#libs/messaging';
import { eventually } from '#test/eventually';
import { makePdf } from '#test/pdf';
import { FULL_TICKET } from '#test/print-file';
import { type Platform, startPlatform } from './platform.js';
import { closeStores, openStore } from './store.js';

let platform: Platform;
beforeAll(async () => void (platform = await startPlatform()));
afterEach(closeStores);
afterAll(() => platform.close());

describe('a paid print', () => {
  it('wakes the agent, comes out once however often it is requested, and leaves no file', async () => {
    const store = await openStore(platform);
    const { printer } = store;
    await platform.expectReason(printer.id, 'offline');
    await store.startAgent({ LEASE_POLL_MS: '3600000' });
    await platform.expectReason(printer.id, undefined);

    const job = await platform.order(printer.id, 3);
    await platform.bed.send(PrintRequested, job.request);
    expect(await job.result()).toMatchObject({
      round: 1,
      ordered: 3,
      delivered: 3,
      evidence: Evidence.PRINTER_COUNT,
    });

    // The queue is first in, first out, so a duplicate would come out before this one.
    await platform.bed.deliver(platform.dispatch, PrintRequested, job.request);
    const next = await platform.order(printer.id, 1);
    await next.result();
    expect(printer.printed()).toEqual([job.pdf, next.pdf]);
    await eventually(() => expect([...store.journal(), ...store.downloads()]).toEqual([]));
  });

  it('waits until its printer can keep to its ticket, and counts no blank back', async () => {
    const store = await openStore(platform);
    const { printer } = store;
    await printer.refit({ colour: false });
    await store.startAgent();
    const job = await platform.order(printer.id, 2, undefined, {
      ticket: FULL_TICKET,
      blankPages: [2],
    });
    await job.reaches('job_queued');
    const plain = await platform.order(printer.id, 1);
    await plain.result();
    expect(await job.stepNames()).toEqual(['job_queued']);

    await printer.refit({ colour: true });

    expect(await job.result()).toMatchObject({
      ordered: 2,
      delivered: 2,
      evidence: Evidence.PRINTER_COUNT,
    });
    expect([printer.printed(), printer.impressions()]).toEqual([[plain.pdf, job.pdf], 4]);
    expect(printer.tickets()).toMatchObject([
      { media: 'iso_a4_210x297mm', sides: 'one-sided', colourMode: 'monochrome' },
      { media: 'iso_a3_297x420mm', sides: 'two-sided-long-edge', colourMode: 'color' },
    ]);
  });

  it('waits for its own printer, and for no other', async () => {
    const store = await openStore(platform, ['left', 'right']);
    const [left, right] = [store.printers[0]!, store.printers[1]!];
    await store.startAgent();
    left.behave({ holdAfterImpressions: 1 });

    const first = await platform.order(left.id, 2);
    await first.reaches('job_submitted');
    const second = await platform.order(left.id, 3);
    await second.reaches('job_queued');
    const beside = await platform.order(right.id, 4);
    await beside.result();
    expect(first.results()).toEqual([]);
    expect(await second.stepNames()).toEqual(['job_queued']);

    left.behave({});
    await second.result();
    expect(left.printed()).toEqual([first.pdf, second.pdf]);
    expect(right.printed()).toEqual([beside.pdf]);
    expect(await first.stepNames()).toEqual([
      'job_queued',
      'job_leased',
      'job_submitting',
      'job_submitted',
      'job_printed',
    ]);
  });

  it("is out of another store's reach, even under the same queue name", async () => {
    const [a, b] = await Promise.all([openStore(platform), openStore(platform)]);
    const agentA = await a.startAgent();
    const forB = await platform.order(b.printer.id, 2);
    await forB.reaches('job_queued');
    const forA = await platform.order(a.printer.id, 1);
    await forA.result();

    const asA = agentA.app.get(Bus);
    const request = { queueName: b.printer.queueName, processId: 'test' };
    expect((await asA.demand(PrintAgent.leaseJob, request)).lease).toBeUndefined();
    const [{ key }] = await platform.dispatch.database.query<{ key: string }>(
      'SELECT account_key AS key FROM agent JOIN printer ON agent_id = agent.id WHERE printer.id = $1',
      [b.printer.id],
    );
    const underKeyOfB = {
      ...PrintAgent.leaseJob,
      subject: `store.${key}.${PrintAgent.leaseJob.subject}`,
    };
    await expect(asA.call(underKeyOfB, request)).rejects.toThrow('no replica is listening');
    expect(await forB.stepNames()).toEqual(['job_queued']);

    await b.startAgent();
    await forB.result();
    expect([a.printer.printed(), b.printer.printed()]).toEqual([[forA.pdf], [forB.pdf]]);
  });

  it('never prints a file with the wrong hash', async () => {
    const store = await openStore(platform);
    await store.startAgent();
    const other = await makePdf({ pages: 2 });

    const job = await platform.order(store.printer.id, 1, () => other);

    expect(await job.result()).toMatchObject({ delivered: 0, evidence: Evidence.NEVER_SENT });
    expect((await job.steps()).at(-1)?.detail).toBe(
      'Attempt 3: The downloaded file has the wrong hash',
    );
    expect(store.printer.tap.count('Create-Job')).toBe(0);
    expect([store.printer.printed(), store.downloads()]).toEqual([[], []]);
  });

  it("counts a jam by the printer's own count", async () => {
    const store = await openStore(platform);
    await store.startAgent();
    store.printer.behave({ abortAfterImpressions: 2 });

    const job = await platform.order(store.printer.id, 5);

    expect(await job.result()).toMatchObject({
      ordered: 5,
      delivered: 2,
      evidence: Evidence.PRINTER_COUNT,
    });
    expect(store.printer.printed()).toEqual([job.pdf]);
  });

  it('stays before the gate while the printer is off, which stops sales', async () => {
    const store = await openStore(platform);
    const { printer } = store;
    await store.startAgent();
    await platform.expectReason(printer.id, undefined);
    await printer.pause();
    await platform.expectReason(printer.id, 'offline');

    const job = await platform.order(printer.id);
    await job.reaches('job_queued');
    await printer.resume();

    await platform.expectReason(printer.id, undefined);
    expect(await job.result()).toMatchObject({ delivered: 1 });
    expect(printer.printed()).toEqual([job.pdf]);
  });
});

describe('with short deadlines', () => {
  afterEach(() => platform.restartDispatch());

  it('prints once when a lease lapses in a download that hangs', async () => {
    await platform.restartDispatch({ PRINT_LEASE_MS: '1500' });
    const store = await openStore(platform);
    await store.startAgent();
    let downloads = 0;

    const job = await platform.order(store.printer.id, 2, async (pdf) => {
      if (++downloads > 1) return pdf;
      // The next lease is of the usual length, and so cannot lapse too.
      await platform.restartDispatch();
      return new Promise(() => undefined);
    });

    expect(await job.result()).toMatchObject({ delivered: 2 });
    expect(await job.stepNames()).toContain('job_requeued');
    expect(store.printer.printed()).toEqual([job.pdf]);
  });

  it('sends nothing once the grant has run out, and clears the printer', async () => {
    const grantMs = 500;
    await platform.restartDispatch({ PRINT_GRANT_MS: String(grantMs) });
    const store = await openStore(platform);
    const { tap } = store.printer;
    tap.mishaps.set('Create-Job', () => sleep(grantMs));
    await store.startAgent();

    const job = await platform.order(store.printer.id);

    expect(await job.result()).toMatchObject({ delivered: 0, evidence: Evidence.NEVER_SENT });
    expect(['Create-Job', 'Send-Document', 'Cancel-Job'].map(tap.count)).toEqual([1, 0, 1]);
  });
});
