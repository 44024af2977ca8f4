import { judgeReport, objectionTo, type RefundReport, type RefundState } from './refund.rules.js';

const refund = {
  refundNo: 'R1',
  tries: 1,
  outRefundNo: 'R1',
  outTradeNo: 'PO2026AB',
  mchId: '19',
  amountFen: 300,
  forgottenFen: 0,
};
const report: RefundReport = { ...refund, refundId: '50', status: 'SUCCESS' };

describe('judgeReport', () => {
  it.each<[RefundState, RefundReport['status'], RefundState | undefined]>([
    ['owed', 'PROCESSING', 'processing'],
    ['owed', 'SUCCESS', 'succeeded'],
    ['processing', 'PROCESSING', undefined],
    ['processing', 'ABNORMAL', 'abnormal'],
    ['processing', 'CLOSED', 'closed'],
    ['abnormal', 'PROCESSING', undefined],
    ['abnormal', 'SUCCESS', 'succeeded'],
    ['closed', 'ABNORMAL', undefined],
    ['succeeded', 'PROCESSING', undefined],
    ['succeeded', 'ABNORMAL', undefined],
    ['succeeded', 'SUCCESS', undefined],
  ])('moves %s on %s to %s', (state, status, next) => {
    expect(judgeReport({ ...refund, state }, { ...report, status })).toEqual(
      next ? { kind: 'moved', next } : { kind: 'no_news' },
    );
  });

  it.each<[RefundState, RefundReport['status'], object]>([
    ['owed', 'CLOSED', { kind: 'no_news' }],
    ['owed', 'PROCESSING', { kind: 'no_news' }],
    ['owed', 'SUCCESS', { kind: 'moved', next: 'succeeded' }],
    ['succeeded', 'CLOSED', { kind: 'no_news' }],
    ['succeeded', 'SUCCESS', { kind: 'paid_twice' }],
  ])('when %s under a second number, takes %s for the first as %j', (state, status, verdict) => {
    const renumbered = { ...refund, state, tries: 2, outRefundNo: 'R1-2' };
    expect(judgeReport(renumbered, { ...report, status })).toEqual(verdict);
  });

  it.each([{ mchId: '20' }, { outRefundNo: 'R2' }, { outTradeNo: 'X' }, { amountFen: 301 }])(
    'does not take a report with %j',
    (changes) => {
      const verdict = judgeReport({ ...refund, state: 'owed' }, { ...report, ...changes });
      expect(verdict.kind).toBe('mismatch');
    },
  );
});

it.each([
  ['R1', 700, undefined],
  ['R1', 701, 'only 700 fen of the payment are left'],
  ['R1', 0, 'its amount is zero'],
  ['../R1', 1, 'its number is not 1 to 60 letters, digits and _'],
])('with 700 fen left, answers refund %s of %d fen with: %s', (refundNo, amountFen, objection) => {
  expect(objectionTo({ refundNo, amountFen }, { amountFen: 1000, refundFen: 300 })).toBe(objection);
});
