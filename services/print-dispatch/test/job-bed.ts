import { AlertRaised, Evidence, FulfilmentFinished } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { type RunningService, TestBed } from '#test/service';
import { enrol, requestPrint, startDispatch } from './fixtures.js';

export const GRANTED = { validForMs: expect.any(Number) };

export let bed: TestBed;
export let dispatch: RunningService;
beforeAll(async () => {
  bed = await TestBed.create();
  dispatch = await startDispatch(bed);
  await startDispatch(bed);
});
afterAll(() => bed.close());

export async function queuedJob() {
  const agent = await enrol(bed);
  const orderNo = await requestPrint(bed, dispatch, { printerId: agent.printerId });
  return { agent, orderNo };
}

export async function stateOf(orderNo: string) {
  const rows = await dispatch.database.query<{ state: string }>(
    'SELECT state FROM job WHERE order_no = $1 ORDER BY round',
    [orderNo],
  );
  return rows.map(({ state }) => state).join();
}

/** Brings the job's deadline forward to now, and waits for the sweep. */
export async function letTimeRunOut(orderNo: string, nextState: string) {
  await dispatch.database.query('UPDATE job SET deadline_at = now() WHERE order_no = $1', [
    orderNo,
  ]);
  await eventually(async () => expect(await stateOf(orderNo)).toBe(nextState));
}

export function expectResult(orderNo: string, delivered: number, evidence: Evidence) {
  return eventually(() =>
    expect(bed.events(FulfilmentFinished, { orderNo })).toMatchObject([
      { ordered: 5, delivered, evidence },
    ]),
  );
}

export function expectAlert(orderNo: string, kind: string) {
  return eventually(() =>
    expect(bed.events(AlertRaised, { orderNo })).toMatchObject([{ kind, tenantId: 'tenant' }]),
  );
}
