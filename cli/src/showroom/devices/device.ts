import * as z from 'zod';

export const Action = z.enum(['jam', 'jam-later', 'clear', 'unplug', 'plug-in']);
export type Action = z.infer<typeof Action>;

/** What somebody standing at the machine would see, which the platform may not know yet. */
export interface Condition {
  readonly plugged: boolean;
  readonly jam: 'none' | 'now' | { readonly after: number };
}

export function jamAfter(count: number | null | undefined): Condition['jam'] {
  if (count === null || count === undefined) return 'none';
  return count === 0 ? 'now' : { after: count };
}
