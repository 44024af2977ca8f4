import { addDays, dayOf, startOfDay } from '#libs/contracts';
import { eventually } from './eventually.js';

/**
 * Waits out Beijing's midnight if it is nearer than `spanMs`, and returns the day. A spec whose
 * story must fall within one day awaits this as it loads, where Jest sets no time limit.
 */
export function dayWithRoomFor(spanMs: number): Promise<string> {
  return eventually(
    () => {
      const today = dayOf(new Date());
      expect(startOfDay(addDays(today, 1)).getTime() - Date.now()).toBeGreaterThan(spanMs);
      return today;
    },
    { timeoutMs: spanMs + 10_000 },
  );
}
