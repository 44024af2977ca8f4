import { Evidence, FulfilmentFinished, PrintCancelRequested } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { type RunningService, TestBed } from '#test/service';
import { ended, enrol, printRequest, requestPrint, startDispatch } from './fixtures.js';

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
    cancel: () => bed.deliver(dispatch, PrintCancelRequested, { request }),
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

it('lets a job that has passed the gate run to its end', async () => {
  const { agent, ask, cancel, expectResult } = await job();
  await ask();
  const { attemptId } = await agent.lease();
  await agent.passGate(attemptId);

  await cancel();
  await agent.report(attemptId, ended(5));

  await expectResult(5, Evidence.PRINTER_COUNT);
});
