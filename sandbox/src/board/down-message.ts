import * as z from 'zod';
import type { DownMessage } from './board.rules.js';

const MAX_MESSAGE_BYTES = 255;

const id = z.string().regex(/^[A-Za-z0-9-]{1,36}$/);
const journal = z.string();
const Message = z.discriminatedUnion('t', [
  z.object({ t: z.literal('dispense'), id, journal, n: z.int().min(1).max(1000) }),
  z.object({ t: z.literal('cancel'), id, journal }),
  z.object({ t: z.literal('ack'), id }),
]);

/** A board ignores whatever it does not understand. */
export function readDownMessage(payload: Buffer): DownMessage | undefined {
  if (payload.length > MAX_MESSAGE_BYTES) return undefined;
  try {
    return Message.parse(JSON.parse(payload.toString()));
  } catch {
    return undefined;
  }
}
