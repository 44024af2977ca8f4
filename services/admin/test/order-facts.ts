import type { Facts, OrderFacts, RoundFacts } from '../src/orders/questions/facts.rules.js';
import { answerQuestions } from '../src/orders/questions/questions.rules.js';

export const [PAID_AT, DECIDED_AT] = [new Date(1_000), new Date(99_000)];
const SOLD: OrderFacts = {
  ...{ goods: 'coins', fromWallet: false, fulfilment: 'delivered', outputRequested: true },
  ...{ paidAt: PAID_AT, finishedAt: new Date(9_000), decidedAt: null, evidence: 'board_receipt' },
  ...{ round: 1, ordered: 10, delivered: 10, carried: 0, reported: 10 },
  ...{ chargedFen: 1_000, refundOwedFen: 0, refunds: 0 },
} as const;
const NOTHING = { delivered: 0, reported: 0, chargedFen: 0, evidence: null };
export const OPEN = { ...NOTHING, fulfilment: 'in_progress', finishedAt: null } as const;
export const UNPAID = {
  ...OPEN,
  fulfilment: 'waiting',
  paidAt: null,
  outputRequested: false,
} as const;
export const FAILED = { ...NOTHING, fulfilment: 'failed' } as const;
export const DECIDED = { evidence: null, decidedAt: DECIDED_AT };
export const SENT = 'command_created command_sent';
export const PRINTING = 'job_queued job_submitting job_submitted';

const steps = (names = '') =>
  names
    .split(' ')
    .filter(Boolean)
    .map((step, index) => ({ step, at: new Date(2_000 + index) }));
export const said = (names: string) => ({ steps: steps(names) });
export const booked = (bookedFen: number) => ({ ...said('earnings_booked'), bookedFen });
export const UNBOOKED = { steps: [], bookedFen: 0 };

/** A round is its count, or the state in which it has none. */
export const output = (names: string, ...rounds: (number | RoundFacts['state'])[]) => ({
  steps: steps(names),
  rounds: rounds.map((one, index): RoundFacts =>
    typeof one === 'number'
      ? { round: index + 1, state: 'finished', delivered: one }
      : { round: index + 1, state: one },
  ),
});

export type Row = [string, Partial<OrderFacts>, Partial<Facts>, string];

export function ask(order: Partial<OrderFacts> = {}, others: Partial<Facts> = {}) {
  return answerQuestions({
    order: { ...SOLD, ...order },
    payment: said(''),
    output: output(`${SENT} receipt_accepted`, 10),
    settlement: booked(1_000),
    ...others,
  });
}

export function expectAnswer(question: keyof ReturnType<typeof ask>) {
  return (...[, order, others, expected]: Row) => {
    const { answer, basis } = ask(order, others)[question];
    expect(`${answer} ${basis}`).toBe(expected);
  };
}
