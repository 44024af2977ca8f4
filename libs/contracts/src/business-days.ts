import { Refusal } from './refusal.js';

// Days and months are those of Beijing, which has kept one offset all year since 1991.

const OFFSET_MS = 8 * 3_600_000;
const DAY_MS = 86_400_000;

/** From the start of a day until WeChat has its bill, at 10:00 on the next. */
const BILL_ISSUED_AFTER_MS = 34 * 3_600_000;

/** YYYY-MM-DDTHH:mm:ss, as a clock in Beijing shows it. */
export function clockOf(time: Date): string {
  return new Date(time.getTime() + OFFSET_MS).toISOString().slice(0, 19);
}

/** YYYY-MM-DD. */
export function dayOf(time: Date): string {
  return clockOf(time).slice(0, 10);
}

export function startOfDay(date: string): Date {
  return new Date(Date.parse(date) - OFFSET_MS);
}

export function addDays(date: string, days: number): string {
  return dayOf(new Date(startOfDay(date).getTime() + days * DAY_MS));
}

/** In the years 2000 to 2999. */
export function isDate(text: string): boolean {
  return /^2\d{3}-\d\d-\d\d$/.test(text) && new Date(text).toJSON() === `${text}T00:00:00.000Z`;
}

/** Refuses all but a day that has begun. */
export function checkDay(date: string, now: Date): Refusal | undefined {
  if (!isDate(date)) {
    return Refusal.invalid('invalid_date', 'The date must be a day, as YYYY-MM-DD, from 2000 on.');
  }
  if (now >= startOfDay(date)) return undefined;
  return Refusal.invalid('invalid_date', `${date} has not begun in Beijing.`);
}

/** The last day whose bill WeChat has issued. */
export function lastBilledDay(now: Date): string {
  return dayOf(new Date(now.getTime() - BILL_ISSUED_AFTER_MS));
}
