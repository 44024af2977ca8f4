import { Payments, RefundProgress, Refusal, toTimestamp } from '#libs/contracts';
import { type Office, openOffice, problem } from './office.js';

const SINCE = new Date('2026-01-01T00:00:00Z');
const REFUNDS = ['north', 'south', 'north', 'north'].map((tenantId, n) => ({
  refundNo: `O${n}R1`,
  orderNo: `O${n}`,
  tenantId,
  amountFen: 300,
  state: RefundProgress.CLOSED,
  problem: tenantId === 'south' ? 'WeChat closed it' : undefined,
  outRefundNo: `O${n}R1`,
  owedSince: toTimestamp(SINCE),
}));
const refundsOf = (tenantId?: string) =>
  REFUNDS.filter((refund) => (tenantId ?? refund.tenantId) === refund.tenantId);

let office: Office;
let retried: string[];

beforeAll(async () => {
  office = await openOffice();
  await office.bed.answer(Payments.listOwedRefunds, ({ tenantId, after = '', limit }) => ({
    refunds: refundsOf(tenantId)
      .filter(({ refundNo }) => refundNo > after)
      .slice(0, limit),
  }));
  await office.bed.answer(Payments.getRefund, ({ tenantId, refundNo }) => {
    const refund = refundsOf(tenantId).find((each) => each.refundNo === refundNo);
    return refund ? { refund } : Refusal.notFound('refund_not_found', 'None.');
  });
});
beforeEach(() => {
  retried = [];
  return office.bed.answer(Payments.retryRefund, ({ refundNo }) => {
    retried.push(refundNo);
    return { refund: { ...REFUNDS[0], state: RefundProgress.OWED, outRefundNo: 'NEW' } };
  });
});
afterAll(() => office.bed.close());

it("pages a tenant's own owed refunds, with their state and problem", async () => {
  expect(await office.north.pages('refunds?limit=2')).toMatchObject([
    [{ refundNo: 'O0R1', problem: null }, { refundNo: 'O2R1' }],
    [{ refundNo: 'O3R1' }],
  ]);
  expect((await office.south.get('refunds')).body.items).toEqual([
    { ...REFUNDS[1], state: 'closed', owedSince: SINCE.toISOString() },
  ]);
  expect((await office.platform.get('refunds')).body.items).toHaveLength(4);
});

it("retries once for a confirmation, on the record of the refund's tenant", async () => {
  const path = 'refunds/O0R1/retry';
  const body = await office.platform.prepare(path);
  expect(retried).toEqual([]);

  const after = { state: 'owed', outRefundNo: 'NEW' };
  expect((await office.platform.post(path, body)).body).toMatchObject(after);
  expect(await office.platform.post(path, body)).toEqual(problem(409, 'confirmation_used'));
  expect(retried).toEqual(['O0R1']);
  expect(await office.north.auditOf('O0R1')).toMatchObject([
    { action: 'refund.retry', before: { state: 'closed', outRefundNo: 'O0R1' }, after },
  ]);
});

it("gives no confirmation for another tenant's refund", async () => {
  expect(await office.south.post('refunds/O0R1/retry', { reason: 'Late' })).toEqual(
    problem(404, 'refund_not_found'),
  );
});

it('passes on a refusal, and audits it', async () => {
  await office.bed.answer(Payments.retryRefund, () =>
    Refusal.conflict('already_refunded', 'Paid.'),
  );
  expect(await office.north.confirm('refunds/O2R1/retry')).toEqual(
    problem(409, 'already_refunded'),
  );
  expect(await office.north.auditOf('O2R1')).toMatchObject([
    { outcome: 'refused', detail: 'Paid.' },
  ]);
});
