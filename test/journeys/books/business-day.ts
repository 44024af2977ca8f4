import { BackDoor } from '#test/back-door';
import { dayWithRoomFor } from '#test/calendar';
import { eventually } from '#test/eventually';
import { type RunningStack, startStack } from '#test/stack';
import type { Customer, PlacedOrder } from '../../../cli/src/demo/customer.js';
import { Client } from '../../../services/admin/test/office.js';

export const today = await dayWithRoomFor(240_000);

export let stack: RunningStack;
export let door: BackDoor;
export let owner: Client;
export let customer: Customer;

/** What the clean day leaves for the later scenarios. */
export const made = { jammed: '', walletId: '' };

beforeAll(async () => {
  stack = await startStack({
    env: {
      OUTBOX_CONFIRM_MS: '100',
      SWEEP_INTERVAL_MS: '200',
      RECONCILE_WAIT_MS: '3000',
      RECONCILE_INTERVAL_MS: '1000',
      RECONCILE_NOTICE_MS: '0',
      COUNTER_MARGIN_MS: '0',
      WECHAT_REFUND_GAP_MS: '100',
    },
  });
  door = new BackDoor(stack.home);
  owner = new Client(stack.adminUrl, stack.adminToken);
  customer = await stack.logIn('mei');
});
afterAll(() => stack?.stop());

export const orderCoins = () => customer.orderCoins(stack.boards[0].code, 10);

export async function buy({ orderNo, payParams }: PlacedOrder) {
  await stack.sandbox.pay(payParams.package);
  await stack.settled(orderNo);
  return orderNo;
}

export function expectOrder(orderNo: string, expected: object) {
  return eventually(async () => expect(await stack.staffOrder(orderNo)).toMatchObject(expected), {
    timeoutMs: 60_000,
  });
}

/** Waits for a run that has judged every order, and finds exactly these. */
export function expectDifferences(expected: object[]) {
  return eventually(async () => {
    const { body } = await owner.post('reconciliations', { date: today });
    expect(body).toMatchObject({ inFlight: 0, differenceCount: expected.length });
    const found = body.differences.toSorted((a, b) => a.kind.localeCompare(b.kind));
    expect(found).toMatchObject(expected);
    return found;
  });
}

export async function repair({ id }: { id: string }) {
  await eventually(async () => {
    expect((await owner.post(`differences/${id}/repair`)).body.state).toBe('repaired');
  });
}

export async function explain({ id }: { id: string }) {
  const { body } = await owner.confirm(`differences/${id}/explain`, { reason: 'Planted' });
  expect(body).toMatchObject({
    state: 'explained',
    explainedBy: 'Demo owner',
    explanation: 'Planted',
  });
}

export async function balances(orderNo: string) {
  const rows = await door.query(
    `SELECT coalesce(nullif(party, ''), account), sum(amount_fen)::integer
     FROM scanvend_settlement.ledger_entry WHERE order_no = $1 GROUP BY 1`,
    orderNo,
  );
  return Object.fromEntries(rows.map(Object.values));
}
