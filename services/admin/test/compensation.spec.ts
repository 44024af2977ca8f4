import {
  DifferenceState,
  Payments,
  Reconciliation,
  RefundProgress,
  toTimestamp,
} from '#libs/contracts';
import { type Office, openOffice, problem } from './office.js';

const SINCE = toTimestamp(new Date('2026-01-01T00:00:00Z'));

let office: Office;
beforeAll(async () => {
  office = await openOffice();
  const { bed } = office;
  const order = { tenantId: 'north', orderNo: 'O1' };

  const refund = {
    ...order,
    refundNo: 'O1R1',
    outRefundNo: 'O1R1',
    amountFen: 300,
    owedSince: SINCE,
  };
  await bed.answer(Payments.getRefund, () => ({
    refund: { ...refund, state: RefundProgress.CLOSED },
  }));
  await bed.answer(Payments.retryRefund, () => ({
    refund: { ...refund, state: RefundProgress.OWED },
  }));

  const found = (id: string, state: DifferenceState) => ({
    difference: {
      ...{ ...order, id, state, kind: 'payment_not_recorded', foundAt: SINCE },
      left: { source: 'bill', says: '¥10.00 paid' },
      right: { source: 'payment', says: 'nothing' },
    },
  });
  await bed.answer(Reconciliation.getDifference, ({ id }) => found(id, DifferenceState.OPEN));
  await bed.answer(Reconciliation.repairDifference, ({ id }) =>
    found(id, DifferenceState.REPAIRED),
  );
  await bed.answer(Reconciliation.explainDifference, ({ id }) =>
    found(id, DifferenceState.EXPLAINED),
  );
});
afterAll(() => office.bed.close());

it.each([
  ['refunds/O1R1/retry', 'O1R1', 'closed', 'owed'],
  ['differences/1/explain', '1', 'open', 'explained'],
])('records who did %s, why, both states and the evidence', async (path, id, before, after) => {
  const grounds = { reason: 'The bank has called', evidence: 'Ticket 4471' };
  expect((await office.north.confirm(path, grounds)).status).toBe(200);

  expect(await office.north.auditOf(id)).toMatchObject([
    {
      staff: { id: 'north-owner' },
      ...grounds,
      before: { state: before },
      after: { state: after },
    },
  ]);
});

it("records a repair, which asks for no words, on the difference's own grounds", async () => {
  expect((await office.north.post('differences/2/repair')).status).toBe(200);

  expect(await office.north.auditOf('2')).toMatchObject([
    {
      staff: { id: 'north-owner' },
      reason: 'Reconciliation found payment_not_recorded',
      evidence: 'bill: ¥10.00 paid; payment: nothing',
      before: { state: 'open' },
      after: { state: 'repaired' },
    },
  ]);
});

it('holds a confirmation only for the evidence that it was asked with', async () => {
  const path = 'differences/3/explain';
  const body = await office.north.prepare(path, { reason: 'A fee', evidence: 'Ticket 1' });

  expect(await office.north.post(path, { ...body, evidence: 'Ticket 2' })).toEqual(
    problem(409, 'confirmation_mismatch'),
  );
});

it.each([
  ['differences/4/explain', 'blank', ' '],
  ['differences/4/explain', 'too long', 'x'.repeat(1_001)],
  ['orders/O1/refund', 'missing', undefined],
])('refuses %s with evidence that is %s', async (path, _, evidence) => {
  expect(await office.north.post(path, { reason: 'A fee', evidence })).toEqual(
    problem(400, 'invalid_request', 'evidence'),
  );
});
