import { addDays, isDate, MAX_SALES_DAYS, Refusal, startOfDay } from '#libs/contracts';

const DAY_MS = 86_400_000;

/** Beijing days, both included. */
interface Bounds {
  readonly from?: string;
  readonly until?: string;
}

export function checkBounds({ from, until }: Bounds): Refusal | undefined {
  for (const [name, day] of Object.entries({ from, until })) {
    if (day !== undefined && !isDate(day)) return invalid(`${name} must be a day, as YYYY-MM-DD.`);
  }
  return from && until && from > until ? invalid('from must not be after until.') : undefined;
}

/** For a query whose cost grows with its period. */
export function checkPeriod({ from, until }: Bounds): Refusal | undefined {
  const refusal = checkBounds({ from, until });
  if (refusal || !from || !until) return refusal;
  if (countDays(from, until) <= MAX_SALES_DAYS) return undefined;
  return invalid(`from and until must be at most ${MAX_SALES_DAYS - 1} days apart.`);
}

export function countDays(from: string, until: string): number {
  return (endOfDay(until).getTime() - startOfDay(from).getTime()) / DAY_MS;
}

/** The first moment after it. */
export function endOfDay(day: string): Date {
  return startOfDay(addDays(day, 1));
}

function invalid(message: string): Refusal {
  return Refusal.invalid('invalid_request', message);
}
