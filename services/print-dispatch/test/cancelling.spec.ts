import { Evidence, FulfilmentFinished, PrintCancelRequested, PrintJobs } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { type RunningService, TestBed } from '#test/service';
import { ended, enrol, printing, printRequest, requestPrint, startDispatch } from './fixtures.js';

let bed: TestBed;
let dispatch: RunningService;
beforeAll(async () => {
  bed = await TestBed.create();
  dispatch = await startDispatch(bed);
});
afterAll(() => bed.close());

async function job() {
  const agent = await enrol(bed);
  const request = printRequest({ printerId: agent.printerId });
  return {
    agent,
    ask: () => requestPrint(bed, dispatch, request),
    cancel: (letFinish = false) =>
      bed.deliver(dispatch, PrintCancelRequested, { request, letFinish }),
    cancelAsCustomer: async () => (await bed.bus.call(PrintJobs.cancelJob, { request })).code,
    expectResult: (delivered: number, evidence: Evidence) =>
      eventually(() => {
        const results = bed.events(FulfilmentFinished, { orderNo: request.orderNo });
        expect(results).toMatchObject([{ delivered, evidence }]);
      }),
  };
}

it.each([
  ['after', ['ask', 'cancel', 'cancel']],
  ['before', ['cancel', 'ask']],
])('hands out no job whose cancellation came %s its request', async (_when, steps) => {
  const subject = await job();
  for (const step of steps) await subject[step]();

  expect(await subject.agent.lease()).toBeUndefined();
  await subject.expectResult(0, Evidence.NEVER_SENT);
});

it('shuts the gate on a job that is leased', async () => {
  const { agent, ask, cancel, expectResult } = await job();
  await ask();
  const { attemptId } = await agent.lease();

  await cancel();

  expect(await agent.passGate(attemptId)).toMatchObject({ code: 'lease_ended' });
  await expectResult(0, Evidence.NEVER_SENT);
});

it('has a job that has passed the gate stopped in the printer, and takes its count', async () => {
  const { agent, ask, cancel, expectResult } = await job();
  await ask();
  const { attemptId } = await agent.lease();
  await agent.passGate(attemptId);
  expect(await agent.report(attemptId, printing(1))).toMatchObject({ stop: false });

  await cancel();

  expect(await agent.report(attemptId, printing(2))).toMatchObject({ stop: true });
  await agent.report(attemptId, ended(3));
  await expectResult(3, Evidence.PRINTER_COUNT);
});

it('lets a job run on in the printer if its order was completed in full', async () => {
  const { agent, ask, cancel } = await job();
  await ask();
  const { attemptId } = await agent.lease();
  await agent.passGate(attemptId);

  await cancel(true);

  expect(await agent.report(attemptId, printing(2))).toMatchObject({ stop: false });
});

describe('a customer', () => {
  it('can cancel before the request has arrived, and again', async () => {
    const { agent, ask, cancelAsCustomer, expectResult } = await job();
    expect([await cancelAsCustomer(), await cancelAsCustomer()]).toEqual([undefined, undefined]);
    await ask();

    expect(await agent.lease()).toBeUndefined();
    await expectResult(0, Evidence.NEVER_SENT);
  });

  it('is refused after the gate, and the job runs to its end', async () => {
    const { agent, ask, cancelAsCustomer, expectResult } = await job();
    await ask();
    const { attemptId } = await agent.lease();
    await agent.passGate(attemptId);

    expect(await cancelAsCustomer()).toBe('already_printing');

    expect(await agent.report(attemptId, printing(1))).toMatchObject({ stop: false });
    await agent.report(attemptId, ended(5));
    await expectResult(5, Evidence.PRINTER_COUNT);
  });

  it('who races the gate either wins or loses, never both', async () => {
    const agent = await enrol(bed);
    for (let race = 0; race < 12; race++) {
      const request = printRequest({ printerId: agent.printerId });
      await requestPrint(bed, dispatch, request);
      const { attemptId } = await agent.lease();
      const rivals = [
        () => bed.bus.call(PrintJobs.cancelJob, { request }),
        () => agent.passGate(attemptId),
      ];
      if (race % 2) rivals.reverse();

      const answers = await Promise.all(rivals.map((rival) => rival()));

      expect(answers.filter(({ code }) => code === undefined)).toHaveLength(1);
      await agent.report(attemptId, ended(5));
    }
  });
});
