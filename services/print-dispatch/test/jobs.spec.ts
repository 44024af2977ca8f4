import {
  AlertRaised,
  Evidence,
  FulfilmentFinished,
  FulfilmentUncertain,
  DEFAULT_TICKET,
  PrintAgent,
  PrintJobs,
  toTimestamp,
} from '#libs/contracts';
import { eventually } from '#test/eventually';
import { FULL_TICKET } from '#test/print-file';
import { TestBed } from '#test/service';
import { ended, enrol, front, POLICY, requestPrint, startDispatch } from './fixtures.js';
import {
  bed,
  dispatch,
  expectAlert,
  expectResult,
  GRANTED,
  letTimeRunOut,
  queuedJob,
  stateOf,
} from './job-bed.js';

describe('a request', () => {
  it('makes one job for each round', async () => {
    const { agent, orderNo } = await queuedJob();
    for (const round of [1, 2, 2])
      await requestPrint(bed, dispatch, { printerId: agent.printerId, orderNo, round });
    expect(await stateOf(orderNo)).toBe('queued,queued');
  });

  it("for another tenant's printer fails at once", async () => {
    const agent = await enrol(bed, 'other');
    const orderNo = await requestPrint(bed, dispatch, { printerId: agent.printerId });
    await expectResult(orderNo, 0, Evidence.NEVER_SENT);
    await expectAlert(orderNo, 'print_given_up');
    expect(await agent.lease()).toBeUndefined();
  });

  it('that no agent takes in time fails', async () => {
    const { agent, orderNo } = await queuedJob();
    await letTimeRunOut(orderNo, 'failed');
    await expectResult(orderNo, 0, Evidence.NEVER_SENT);
    expect(await agent.lease()).toBeUndefined();
  });
});

describe('a ticket', () => {
  const everything = { papers: ['A3', 'A4'], colour: true, duplex: true };
  const offering = (change = {}) => ({
    queues: [front({ capabilities: { ...everything, ...change } })],
  });
  const progressOf = async (orderNo: string) =>
    (await bed.bus.demand(PrintJobs.getProgress, { orderNo, round: 1 })).progress;

  it.each([
    [{ papers: ['A4'] }, 'lacks_paper_size'],
    [{ colour: false }, 'lacks_colour'],
    [{ duplex: false }, 'lacks_duplex'],
  ])('waits at a printer with %j, and lets the next job by', async (change, holdup) => {
    const agent = await enrol(bed);
    const { printerId } = agent;
    const peek = () => bed.bus.demand(agent.asAgent(PrintAgent.peekJob), { queueName: 'front' });
    const layout = { ticket: FULL_TICKET, blankPages: [2, 6] };
    await agent.beat(offering(change));
    const orderNo = await requestPrint(bed, dispatch, { printerId, ...layout });
    expect([(await peek()).waiting, await agent.lease()]).toEqual([false, undefined]);
    expect(await progressOf(orderNo)).toMatchObject({ holdup, cancellable: true });

    const next = await requestPrint(bed, dispatch, { printerId });
    const { jobsAhead, holdup: nextHoldup } = await progressOf(next);
    expect([jobsAhead, nextHoldup]).toEqual([0, undefined]);
    const lease = await agent.lease();
    expect(lease).toMatchObject({ orderNo: next, ticket: DEFAULT_TICKET, blankPages: [] });
    await agent.passGate(lease.attemptId);
    await agent.report(lease.attemptId, ended(5));

    await agent.beat(offering());
    expect((await peek()).waiting).toBe(true);
    const own = await agent.lease();
    expect(own).toMatchObject({ orderNo, impressions: 5, ...layout });
    await agent.beat(offering(change));
    expect(await agent.passGate(own.attemptId)).toMatchObject({ code: holdup });
  });

  it('is not tried on a printer that has told nothing, and is given up in time with its cause', async () => {
    const agent = await enrol(bed);
    const orderNo = await requestPrint(bed, dispatch, {
      printerId: agent.printerId,
      ticket: FULL_TICKET,
    });
    expect(await agent.lease()).toBeUndefined();
    await agent.beat();

    await letTimeRunOut(orderNo, 'failed');

    await expectResult(orderNo, 0, Evidence.NEVER_SENT);
    await expectAlert(orderNo, 'print_given_up');
    expect(bed.events(AlertRaised, { orderNo })[0].message).toMatch('not offer to print on A3');
  });
});

describe('after the gate', () => {
  it('silence goes to review, nothing is handed out again, and a late report finishes the job', async () => {
    const { agent, orderNo } = await queuedJob();
    const { attemptId } = (await agent.lease())!;
    await agent.passGate(attemptId);
    expect(await agent.lease()).toBeUndefined();

    await letTimeRunOut(orderNo, 'uncertain');
    await expectAlert(orderNo, 'print_uncertain');
    await eventually(() => expect(bed.events(FulfilmentUncertain, { orderNo })).toHaveLength(1));
    expect(await agent.lease()).toBeUndefined();
    expect(await agent.passGate(attemptId)).toMatchObject({ code: 'lease_ended' });
    expect(bed.events(FulfilmentFinished, { orderNo })).toEqual([]);

    await agent.report(attemptId, ended(3));
    await expectResult(orderNo, 3, Evidence.PRINTER_COUNT);
  });

  it('the first result stands, through repeats and a contradiction', async () => {
    const { agent, orderNo } = await queuedJob();
    const { attemptId } = (await agent.lease())!;
    await agent.passGate(attemptId);

    await Promise.all([1, 2, 3, 4].map(() => agent.report(attemptId, ended(5))));
    await agent.report(attemptId, ended(2));

    await expectAlert(orderNo, 'print_disputed');
    await expectResult(orderNo, 5, Evidence.PRINTER_COUNT);
    expect(await stateOf(orderNo)).toBe('printed');
  });
});

describe('with short deadlines', () => {
  let hurried: TestBed;
  beforeAll(async () => void (hurried = await TestBed.create()));
  afterAll(() => hurried.close());

  it('a silent agent leaves one job uncertain, and the next is refunded', async () => {
    const settings = {
      PRINT_GRANT_MS: '50',
      PRINT_SILENCE_MS: '100',
    };
    const service = await startDispatch(hurried, settings);
    const agent = await enrol(hurried);
    const sent = await requestPrint(hurried, service, { printerId: agent.printerId });
    await agent.passGate((await agent.lease())!.attemptId);
    const policy = { ...POLICY, waitSeconds: 1 };
    const waiting = await requestPrint(hurried, service, { printerId: agent.printerId, policy });

    await eventually(() => {
      expect(hurried.events(FulfilmentUncertain)).toMatchObject([{ orderNo: sent }]);
      expect(hurried.events(FulfilmentFinished)).toMatchObject([
        { orderNo: waiting, delivered: 0 },
      ]);
    });
  });
});

it('prints nothing for a request that an outage has kept until its customer has gone', async () => {
  const agent = await enrol(bed);
  const waitingSince = toTimestamp(new Date(Date.now() - 3_600_000));

  const orderNo = await requestPrint(bed, dispatch, { printerId: agent.printerId, waitingSince });

  expect(await agent.lease()).toBeUndefined();
  await eventually(() =>
    expect(bed.events(FulfilmentFinished, { orderNo })).toMatchObject([
      { delivered: 0, evidence: Evidence.NEVER_SENT },
    ]),
  );
});

it("hands a restarted agent its predecessor's job at once, but only before the gate", async () => {
  const { agent } = await queuedJob();
  const orphan = await agent.lease('first');
  expect(await agent.lease('stranger', 'another')).toBeUndefined();

  const taken = await agent.lease('second', 'first');

  expect(taken?.orderNo).toBe(orphan?.orderNo);
  expect(await agent.passGate(orphan!.attemptId)).toMatchObject({ code: 'lease_ended' });
  expect(await agent.passGate(taken!.attemptId, 'second')).toMatchObject(GRANTED);
  expect(await agent.lease('third', 'second')).toBeUndefined();
});
