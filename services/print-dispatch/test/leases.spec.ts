import { Documents, Evidence, PrintAgent, toTimestamp } from '#libs/contracts';
import { ended, enrol, POLICY, requestPrint } from './fixtures.js';
import {
  bed,
  dispatch,
  expectResult,
  GRANTED,
  letTimeRunOut,
  queuedJob,
  stateOf,
} from './job-bed.js';

describe('a lease', () => {
  it('goes to one of many processes, for the oldest job, across two replicas', async () => {
    const { agent, orderNo } = await queuedJob();
    await requestPrint(bed, dispatch, { printerId: agent.printerId });

    const leases = await Promise.all([...'abcdefgh'].map((processId) => agent.lease(processId)));

    expect(leases.filter(Boolean)).toMatchObject([
      { orderNo, downloadUrl: 'http://127.0.0.1/file' },
    ]);
  });

  it('is the only live one of its printer by the index alone', async () => {
    const { agent } = await queuedJob();
    const { attemptId } = (await agent.lease())!;
    const copy = dispatch.database.query(
      `INSERT INTO attempt (id, job_id, number, printer_id, agent_id, queue_name, process_id, leased_at)
       SELECT 'copy', job_id, 2, printer_id, agent_id, 'q', 'p', now() FROM attempt WHERE id = $1`,
      [attemptId],
    );
    await expect(copy).rejects.toThrow('one_live_lease_per_printer');
  });

  it('is not used up while the document service is away', async () => {
    const { agent, orderNo } = await queuedJob();
    await bed.silence(Documents.signDownload);
    for (let tries = 0; tries < 4; tries++)
      await expect(agent.lease()).rejects.toThrow('broke off');

    await bed.answer(Documents.signDownload, () => ({ url: 'http://127.0.0.1/file' }));
    expect(await agent.lease()).toMatchObject({ orderNo });
  });

  it('that lapsed can neither pass the gate nor speak for the next one', async () => {
    const { agent, orderNo } = await queuedJob();
    const stale = (await agent.lease())!.attemptId;
    await letTimeRunOut(orderNo, 'queued');
    const fresh = (await agent.lease('second'))!.attemptId;

    expect(await agent.passGate(stale)).toMatchObject({ code: 'lease_ended' });
    expect(await agent.passGate(fresh)).toMatchObject({ code: 'other_process' });
    expect(await agent.passGate(fresh, 'second')).toMatchObject(GRANTED);
    await agent.report(stale, { case: 'notSent', value: { reason: 'Too slow' } });
    await agent.report(stale, ended(1));
    expect(await stateOf(orderNo)).toBe('submitting');

    await agent.report(fresh, ended(5));
    await expectResult(orderNo, 5, Evidence.PRINTER_COUNT);
  });

  it('is handed out three times, and then the job fails unsent', async () => {
    const { agent, orderNo } = await queuedJob();
    for (const nextState of ['queued', 'queued', 'failed']) {
      expect(await agent.lease()).toMatchObject({ orderNo });
      await letTimeRunOut(orderNo, nextState);
    }
    await expectResult(orderNo, 0, Evidence.NEVER_SENT);
  });

  it("is handed out only as often as the order's policy says", async () => {
    const agent = await enrol(bed);
    const policy = { ...POLICY, maxAttempts: 1 };
    const orderNo = await requestPrint(bed, dispatch, { printerId: agent.printerId, policy });
    await agent.lease();
    await letTimeRunOut(orderNo, 'failed');
    await expectResult(orderNo, 0, Evidence.NEVER_SENT);
  });

  it("ends with the order's time limit, so the gate is not passed after it", async () => {
    const agent = await enrol(bed);
    const waitingSince = toTimestamp(new Date(Date.now() - 840_000));
    await requestPrint(bed, dispatch, { printerId: agent.printerId, waitingSince });
    expect((await agent.lease())!.validForMs).toBeLessThanOrEqual(60_000);
  });

  it('is foretold by a peek, to its own agent only', async () => {
    const [{ agent }, other] = [await queuedJob(), await enrol(bed)];
    const peek = async ({ asAgent }) =>
      (await bed.bus.demand(asAgent(PrintAgent.peekJob), { queueName: 'front' })).waiting;
    await requestPrint(bed, dispatch, { printerId: agent.printerId });

    expect([await peek(agent), await peek(other)]).toEqual([true, false]);
    await agent.lease();
    expect(await peek(agent)).toBe(false);
  });

  it('does not open the gate once the printer is bound to another queue', async () => {
    const { agent } = await queuedJob();
    const { attemptId } = (await agent.lease())!;
    await agent.bind('back', agent.printerId);
    expect(await agent.passGate(attemptId)).toMatchObject({ code: 'printer_moved' });
  });

  it('is nothing to another agent', async () => {
    const { agent, orderNo } = await queuedJob();
    const other = await enrol(bed);
    expect(await other.lease()).toBeUndefined();
    const request = { queueName: 'back', processId: 'first' };
    expect(await bed.bus.call(other.asAgent(PrintAgent.leaseJob), request)).toMatchObject({
      code: 'queue_not_bound',
    });

    const { attemptId } = (await agent.lease())!;
    const notFound = { code: 'attempt_not_found' };
    expect(await other.passGate(attemptId)).toMatchObject(notFound);
    await agent.passGate(attemptId);
    expect(await other.report(attemptId, ended(5))).toMatchObject(notFound);
    expect(await agent.report('\u0000', ended(5))).toMatchObject(notFound);
    expect(await stateOf(orderNo)).toBe('submitting');
  });

  it('does not open the gate once the printer is bound to another agent', async () => {
    const { agent } = await queuedJob();
    const { attemptId } = (await agent.lease())!;
    await (await enrol(bed)).bind('back', agent.printerId);
    expect(await agent.passGate(attemptId)).toMatchObject({ code: 'printer_moved' });
  });
});
