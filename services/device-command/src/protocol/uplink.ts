import * as z from 'zod';
import { BOARD_STATES, type Report } from '../boards/board.rules.js';
import type { Receipt } from '../receipts/receipt.rules.js';

const journal = z.string().regex(/^[!-~]{1,32}$/);

// A bad detail does not void its message: a receipt with one must still be kept and judged.
const label = z
  .string()
  .regex(/^\P{C}{1,64}$/u)
  .nullable()
  .catch(null);
const count = z.int32().min(0).nullable().catch(null);

const Uplink = z.discriminatedUnion('t', [
  z.object({ t: z.literal('hello'), journal, model: label, fw: label }),
  z.object({
    t: z.literal('status'),
    journal,
    // Whatever else it may mean, it is not "ready".
    state: z.enum(BOARD_STATES).catch('fault'),
    out: count,
    cash: count,
  }),
  z.object({ t: z.literal('offline') }),
  z.object({
    t: z.literal('receipt'),
    id: z.string().regex(/^[A-Za-z\d-]{1,36}$/),
    imei: label,
    code: label,
    n: count,
  }),
]);

/** Undefined for what the protocol does not describe, which is ignored. */
export function readUplink(payload: Uint8Array): Report | Receipt | undefined {
  try {
    return Uplink.parse(JSON.parse(new TextDecoder().decode(payload)));
  } catch {
    return undefined;
  }
}
