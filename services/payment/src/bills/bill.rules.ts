import { Refusal } from '#libs/contracts';
import { type Failure, isRefusedWith } from '../wechat/outcome.rules.js';
import { isDate } from './bill-cells.rules.js';

/** From the start of a day until WeChat has its bill, at 10:00 on the next. */
const ISSUED_AFTER_MS = 34 * 3_600_000;

export function checkBillDate(date: string, now: Date): Refusal | undefined {
  if (!isDate(date))
    return Refusal.invalid('invalid_date', 'The date must be a day, as YYYY-MM-DD.');
  if (now.getTime() >= startOf(date)) return undefined;
  return Refusal.invalid('invalid_date', `${date} has not begun in Beijing.`);
}

export function isIssued(date: string, now: Date): boolean {
  return now.getTime() >= startOf(date) + ISSUED_AFTER_MS;
}

export function refusalOfBill(failure: Failure): Refusal {
  if (isRefusedWith(failure, 'STATEMENT_CREATING')) {
    return Refusal.unavailable('bill_not_ready', 'WeChat is still making it. Try in 30 minutes.');
  }
  return failure.kind === 'refused'
    ? Refusal.conflict('bill_refused', `WeChat Pay refused the bill: ${failure.reason}.`)
    : Refusal.unavailable('wechat_unavailable', `WeChat Pay is not answering: ${failure.reason}.`);
}

function startOf(date: string): number {
  return Date.parse(`${date}T00:00:00+08:00`);
}
