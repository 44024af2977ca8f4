import { FulfilmentFinished, FulfilmentUncertain, toTimestamp } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { fence } from '#test/restore';
import { type RunningService, TestBed } from '#test/service';
import { printDispatch } from '../src/index.js';
import { ended, enrol, printing, requestPrint, startDispatch } from './fixtures.js';

let bed: TestBed;
let dispatch: RunningService;
beforeAll(async () => {
  bed = await TestBed.create();
  dispatch = await startDispatch(bed);
});
afterAll(() => bed.close());

async function job() {
  const agent = await enrol(bed);
  const ask = (since = new Date()) =>
    requestPrint(bed, dispatch, { printerId: agent.printerId, waitingSince: toTimestamp(since) });
  return { agent, ask };
}

async function expectDoubt(orderNo: string, atLeast = 0) {
  await eventually(() =>
    expect(bed.events(FulfilmentUncertain, { orderNo })).toMatchObject([{ atLeast, ended: false }]),
  );
  expect(bed.events(FulfilmentFinished, { orderNo })).toEqual([]);
}

it('shuts the gate on a leased job, hands out no queued one, and goes on with the next', async () => {
  const { agent, ask } = await job();
  const [leased, queued] = [await ask(), await ask()];
  const { attemptId } = await agent.lease();

  expect(await fence(bed, printDispatch)).toBe('Print jobs stopped: 2.');

  expect(await agent.passGate(attemptId)).toMatchObject({ code: 'lease_ended' });
  expect(await agent.lease()).toBeUndefined();
  await expectDoubt(leased);
  await expectDoubt(queued);
  const next = await ask();
  expect(await agent.lease()).toMatchObject({ orderNo: next });
});

it('hands out no job whose request dates from before the restore', async () => {
  const { agent, ask } = await job();
  const since = new Date();
  await fence(bed, printDispatch);

  const orderNo = await ask(since);

  expect(await agent.lease()).toBeUndefined();
  await expectDoubt(orderNo);
});

it('lets a job finish, and takes its result, if it passed the gate after the backup', async () => {
  const { agent, ask } = await job();
  const orderNo = await ask();
  const { attemptId } = await agent.lease();

  await fence(bed, printDispatch);
  expect(await agent.report(attemptId, printing(2))).toMatchObject({ stop: false });
  await agent.report(attemptId, ended(5));

  await eventually(() =>
    expect(bed.events(FulfilmentFinished, { orderNo })).toMatchObject([{ delivered: 5 }]),
  );
});

it('still takes the result of a job that was in the printer', async () => {
  const { agent, ask } = await job();
  const orderNo = await ask();
  const { attemptId } = await agent.lease();
  await agent.passGate(attemptId);
  await agent.report(attemptId, printing(2));

  await fence(bed, printDispatch);
  await expectDoubt(orderNo, 2);
  await agent.report(attemptId, ended(5));

  await eventually(() =>
    expect(bed.events(FulfilmentFinished, { orderNo })).toMatchObject([{ delivered: 5 }]),
  );
});
