import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import type { Journal } from './board.rules.js';

const coins = z.int().min(0).max(1000);

/** What a person standing at the machine could change. */
export const BoardControls = z.strictObject({
  powered: z.boolean(),
  state: z.enum(['ready', 'empty', 'jam', 'fault']),
  /** The next payout of more coins than this jams after this many. */
  jamAfter: coins.nullable(),
  /** How many times each receipt is published. 0 loses them. */
  receiptCopies: z.int().min(0).max(100),
  /** How long each coin takes. */
  coinMs: z.int().min(0).max(60_000),
});
export type BoardControls = z.infer<typeof BoardControls>;

const Entry = z.object({
  id: z.string(),
  code: z.enum(['running', 'ok', 'empty', 'jam', 'fault', 'cancelled', 'unknown']),
  asked: coins,
  counted: coins,
  acknowledged: z.boolean(),
  ts: z.number(),
});

/** What survives a power cut. */
export const Memory = z.object({
  journal: z.object({ id: z.string().min(1), entries: z.array(Entry) }),
  controls: BoardControls,
});
export type Memory = z.infer<typeof Memory>;

export const MotorRun = z.object({ run: z.int().min(0), id: z.string(), coins });
export type MotorRun = z.infer<typeof MotorRun>;

export function blankJournal(): Journal {
  return { id: randomBytes(4).toString('hex'), entries: [] };
}
