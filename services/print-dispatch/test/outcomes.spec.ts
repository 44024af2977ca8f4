import {
  AlertRaised,
  FulfilmentFinished,
  FulfilmentUncertain,
  outputsOf,
  OutputState,
  PrinterCondition,
  PrintJobs,
  PrintStage,
  recordsOf,
  sourceOf,
  toTimestamp,
} from '#libs/contracts';
import { eventually } from '#test/eventually';
import { type RunningService, TestBed } from '#test/service';
import { ended, enrol, front, printing, requestPrint, startDispatch } from './fixtures.js';

const UNKNOWN = { case: 'unknown', value: { reason: 'Forgotten' } };
const NOT_SENT = { case: 'notSent', value: { reason: 'Stopped' } };

let bed: TestBed;
let dispatch: RunningService;
beforeAll(async () => {
  bed = await TestBed.create();
  dispatch = await startDispatch(bed);
});
afterAll(() => bed.close());

async function progressOf(orderNo: string) {
  return (await bed.bus.demand(PrintJobs.getProgress, { orderNo, round: 1 })).progress;
}

async function jobPastGate() {
  const agent = await enrol(bed);
  await agent.beat();
  const orderNo = await requestPrint(bed, dispatch, { printerId: agent.printerId });
  const { attemptId } = await agent.lease();
  await agent.passGate(attemptId);
  const { database } = dispatch;
  return {
    agent,
    orderNo,
    attemptId,
    report: (report, processId?: string) => agent.report(attemptId, report, processId),
    backdate: (column: string) =>
      database.query(`UPDATE attempt SET ${column} = now() - interval '1 h' WHERE id = $1`, [
        attemptId,
      ]),
    fallSilent: () =>
      database.query('UPDATE job SET deadline_at = now() WHERE order_no = $1', [orderNo]),
    expectDoubts: (...doubts) =>
      eventually(() => expect(bed.events(FulfilmentUncertain, { orderNo })).toMatchObject(doubts)),
    steps: async () =>
      (await bed.bus.demand(recordsOf('print-dispatch').listSteps, { orderNo })).steps,
  };
}

describe('progress', () => {
  it('gives each job its place, by payment and then by arrival, as the queue moves', async () => {
    const agent = await enrol(bed);
    await agent.beat();
    const paidAt = Date.now() - 10_000;
    const ask = (laterMs: number) =>
      requestPrint(bed, dispatch, {
        printerId: agent.printerId,
        waitingSince: toTimestamp(new Date(paidAt + laterMs)),
      });
    const [third, first, second] = [await ask(1_000), await ask(0), await ask(0)];
    const all = () => Promise.all([first, second, third].map(progressOf));
    expect(await all()).toMatchObject(
      [0, 1, 2].map((jobsAhead) => ({ stage: PrintStage.QUEUED, jobsAhead })),
    );

    const { attemptId, orderNo } = await agent.lease();
    expect(orderNo).toBe(first);
    expect(await progressOf(first)).toMatchObject({
      stage: PrintStage.PREPARING,
      cancellable: true,
    });
    await agent.passGate(attemptId);
    await agent.report(attemptId, printing(2));
    expect(await all()).toMatchObject([
      { stage: PrintStage.PRINTING, jobsAhead: 0, printed: 2, cancellable: false },
      { jobsAhead: 1 },
      { jobsAhead: 2 },
    ]);

    await agent.report(attemptId, ended(5));
    expect(await all()).toMatchObject([undefined, { jobsAhead: 0 }, { jobsAhead: 1 }]);
  });

  it('tells a queued job what its printer lacks', async () => {
    const agent = await enrol(bed);
    const orderNo = await requestPrint(bed, dispatch, { printerId: agent.printerId });
    expect((await progressOf(orderNo)).holdup).toBe('offline');
    await agent.beat({ queues: [front({ condition: PrinterCondition.NO_PAPER })] });
    expect((await progressOf(orderNo)).holdup).toBe('no_paper');
    await agent.beat();
    expect((await progressOf(orderNo)).holdup).toBeUndefined();
  });

  it('shows a stall, records it once, and tells staff', async () => {
    const { orderNo, report, steps, agent } = await jobPastGate();
    await report(printing(2, PrinterCondition.NO_PAPER));
    await report(printing(2, PrinterCondition.NO_PAPER));
    expect(await progressOf(orderNo)).toMatchObject({ printed: 2, holdup: 'no_paper' });

    await report(printing(3));

    expect((await progressOf(orderNo)).holdup).toBeUndefined();
    expect((await steps()).slice(-3)).toMatchObject([
      { name: 'job_submitted' },
      { name: 'job_stalled', detail: 'Waiting for paper, after 2 of 5 sides' },
      { name: 'job_resumed' },
    ]);
    await eventually(() =>
      expect(bed.events(AlertRaised, { orderNo })).toMatchObject([
        { kind: 'print_stalled', subject: agent.printerId },
      ]),
    );
  });

  it('stops a job that has stood still for too long, but not a long one that moves', async () => {
    const { report, backdate } = await jobPastGate();
    await report(printing(1));
    await backdate('gate_passed_at');
    await backdate('advanced_at');
    expect(await report(printing(2))).toMatchObject({ stop: false });

    await backdate('advanced_at');
    expect(await report(printing(2, PrinterCondition.JAM))).toMatchObject({ stop: true });
    expect(await report(printing(3))).toMatchObject({ stop: true });
  });
});

describe('a doubt is final, so that staff can reprint,', () => {
  it('at once when the agent itself gives up', async () => {
    const { report, expectDoubts } = await jobPastGate();
    await report(printing(2));
    await report(UNKNOWN);
    await expectDoubts({ atLeast: 2, ended: true });
    expect(await report(printing(3))).toMatchObject({ stop: true });
  });

  it('after a silence, only when the agent has let go', async () => {
    const { agent, attemptId, orderNo, report, fallSilent, expectDoubts } = await jobPastGate();
    await fallSilent();
    await expectDoubts({ atLeast: 0, ended: false });

    await agent.beat({ openAttemptIds: [attemptId] });
    expect(await report(printing(3))).toMatchObject({ stop: false });
    await report(UNKNOWN);

    await expectDoubts({ ended: false }, { atLeast: 3, ended: true, reason: 'Forgotten' });
    expect(bed.events(AlertRaised, { orderNo })).toHaveLength(1);
  });

  it('but not by the word of a copy that never had the job', async () => {
    const { agent, attemptId, report, fallSilent, expectDoubts } = await jobPastGate();
    await agent.beat({ processId: 'copy' });
    await agent.beat({ openAttemptIds: [attemptId] });
    await fallSilent();
    await expectDoubts({ ended: false });

    await agent.beat({ processId: 'copy' });

    await report(UNKNOWN);
    await expectDoubts({ ended: false }, { ended: true, reason: 'Forgotten' });
  });

  it('when the agent is back without its journal, though not before the review', async () => {
    const { agent, orderNo, fallSilent, expectDoubts } = await jobPastGate();
    await agent.beat({ openAttemptIds: [] });
    expect(await progressOf(orderNo)).toMatchObject({ stage: PrintStage.PRINTING });
    await fallSilent();
    await expectDoubts({ ended: false });

    await agent.beat({ openAttemptIds: ['\u0000'] });

    await expectDoubts({ ended: false }, { ended: true });
  });
});

describe('a revoked agent', () => {
  const revoke = ({ agentId }) =>
    dispatch.database.query('UPDATE agent SET revoked_at = now() WHERE id = $1', [agentId]);

  it('is refused everything, and its lease goes to the agent that takes its printer', async () => {
    const [agent, heir] = [await enrol(bed), await enrol(bed)];
    const orderNo = await requestPrint(bed, dispatch, { printerId: agent.printerId });
    const { attemptId } = await agent.lease();

    await revoke(agent);

    expect(await agent.passGate(attemptId)).toMatchObject({ code: 'attempt_not_found' });
    expect(await agent.beat()).toMatchObject({ code: 'agent_revoked' });
    await expect(agent.lease()).rejects.toThrow('queue_not_bound');
    await heir.bind('old', heir.printerId);
    await heir.bind('front', agent.printerId);
    await eventually(async () => expect(await heir.lease()).toMatchObject({ orderNo }));
  });

  it('leaves a job past the gate to staff, once its grant has run out', async () => {
    const { agent, report, backdate, expectDoubts } = await jobPastGate();
    await revoke(agent);
    expect(await report(ended(5))).toMatchObject({ code: 'attempt_not_found' });

    await backdate('gate_passed_at');

    await expectDoubts({ ended: true, reason: 'The agent was revoked before it reported the end' });
  });
});

describe('"not sent" from a copy of the agent', () => {
  it('is put off while the original may send, and is no refund once the job was seen', async () => {
    const { orderNo, report, backdate, expectDoubts } = await jobPastGate();
    expect(await report(NOT_SENT, 'copy')).toMatchObject({ kind: 'unavailable' });
    await report(printing(1));
    await backdate('gate_passed_at');

    await report(NOT_SENT, 'copy');

    await expectDoubts({ atLeast: 1 });
    expect(bed.events(FulfilmentFinished, { orderNo })).toEqual([]);
  });

  it.each([
    ['its end', ended(4)],
    ['its progress', printing(4)],
  ])('that the job proves false by %s reaches staff and the order', async (_what, proof) => {
    const { orderNo, report, backdate, expectDoubts } = await jobPastGate();
    await backdate('gate_passed_at');
    await report(NOT_SENT, 'copy');

    await report(proof);

    await expectDoubts({ atLeast: 4, ended: true });
    await eventually(() =>
      expect(bed.events(AlertRaised, { orderNo })).toMatchObject([{ kind: 'print_disputed' }]),
    );
  });
});

it('gives reconciliation each state of a job, and says again only what it has said', async () => {
  const { orderNo, report, fallSilent, expectDoubts } = await jobPastGate();
  const [Source, Outputs] = [sourceOf('print-dispatch'), outputsOf('print-dispatch')];
  const reannounce = (tenantId = 'tenant') =>
    bed.bus.demand(Source.reannounce, { tenantId, orderNo });
  const outputs = async (tenantId = 'tenant') =>
    (await bed.bus.demand(Outputs.readOutputs, { tenantId, orderNos: [orderNo] })).outputs;
  const activeSince = async (time: Date, tenantId = 'tenant') => {
    const period = { from: toTimestamp(time), until: toTimestamp(new Date(Date.now() + 1_000)) };
    return (await bed.bus.demand(Source.listActiveOrders, { tenantId, ...period })).orderNos;
  };
  await report(printing(2));
  await reannounce();
  expect(await outputs()).toMatchObject([{ round: 1, ordered: 5, state: OutputState.OPEN }]);
  const start = new Date();
  expect(await activeSince(new Date(0))).toContain(orderNo);
  expect(await activeSince(start)).not.toContain(orderNo);

  await fallSilent();
  const doubt = { atLeast: 2, ended: false };
  await expectDoubts(doubt);
  await report(printing(3));
  await reannounce();
  await expectDoubts(doubt, doubt);
  expect(await outputs()).toMatchObject([{ state: OutputState.UNCERTAIN }]);

  await report(ended(4));
  await reannounce('other');
  await reannounce();
  const results = () => bed.events(FulfilmentFinished, { orderNo });
  await eventually(() => expect(results()).toHaveLength(2));
  expect(results()[1]).toEqual(results()[0]);
  await expectDoubts(doubt, doubt);
  expect(await outputs()).toMatchObject([{ state: OutputState.FINISHED, delivered: 4 }]);
  expect(await activeSince(start)).toContain(orderNo);
  expect([await outputs('other'), await activeSince(start, 'other')]).toEqual([[], []]);
  expect(
    await bed.bus.call(Outputs.readCounters, { tenantId: 'tenant', date: '2026-03-10', limit: 1 }),
  ).toMatchObject({ counters: [] });
});
