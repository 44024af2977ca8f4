import { MAX_CASE_TEXT_LENGTH, Refusal } from '#libs/contracts';

/** The first, and two reopenings. */
const MAX_CASES_PER_ORDER = 3;

/** A customer's request that staff look at an order, with where that order was placed. */
export interface Case {
  readonly id: string;
  readonly orderNo: string;
  readonly tenantId: string;
  readonly storeId: string;
  readonly storeName: string;
  readonly machineId: string;
  readonly machineName: string;
  readonly note: string | null;
  readonly openedAt: Date;
  readonly closedAt: Date | null;
  readonly answer: string | null;
  readonly staffName: string | null;
}

/** In code points, which bounds a page of cases. The HTTP APIs leave variation selectors uncounted. */
export function checkText(field: string, text: string): Refusal | undefined {
  if (Array.from(text).length <= MAX_CASE_TEXT_LENGTH) return undefined;
  const message = `${field} must be text of up to ${MAX_CASE_TEXT_LENGTH} characters.`;
  return Refusal.invalid('invalid_request', message);
}

export function judgeOpening(earlier: readonly Case[]): 'open' | 'repeat' | Refusal {
  if (earlier.some(({ closedAt }) => closedAt === null)) return 'repeat';
  if (earlier.length < MAX_CASES_PER_ORDER) return 'open';
  const message = `Staff have answered ${MAX_CASES_PER_ORDER} cases on this order, which is the limit.`;
  return Refusal.conflict('too_many_cases', message);
}

export function judgeClosing(found: Case, answer: string): 'close' | 'repeat' | Refusal {
  if (found.closedAt === null) return 'close';
  if (found.answer === answer) return 'repeat';
  return Refusal.conflict('case_closed', 'The case has been closed with another answer.');
}
