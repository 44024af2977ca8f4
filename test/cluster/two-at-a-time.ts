import { inLanes } from '#test/in-lanes';

/** Ten programs that load at once would starve the running ones into missing their time limits. */
export function twoAtATime<T>(items: readonly T[], work: (item: T) => Promise<unknown>) {
  return inLanes(items, 2, work);
}
