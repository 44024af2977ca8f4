import * as z from 'zod';
import { MAX_BOARD_MESSAGE_BYTES } from '#libs/contracts';

const journal = z.string().regex(/^[!-~]{1,32}$/, 'must be 1 to 32 visible ASCII characters');
const label = z.string().regex(/^\P{C}{1,64}$/u, 'must be 1 to 64 printable characters');
const count = z.int32().min(0);

/** Stricter than the platform, which makes what it can of a faulty message. */
const UpMessage = z.discriminatedUnion('t', [
  z.object({ t: z.literal('hello'), v: z.literal(1), journal, model: label, fw: label }),
  z.object({
    t: z.literal('status'),
    journal,
    state: z.enum(['ready', 'empty', 'jam', 'fault']),
    out: count,
    cash: count,
  }),
  z.object({
    t: z.literal('receipt'),
    id: z.string().regex(/^[A-Za-z\d-]{1,36}$/),
    imei: z.string(),
    code: z.enum(['ok', 'empty', 'jam', 'fault', 'cancelled', 'unknown']),
    n: count,
    ts: z.number().optional(),
  }),
  z.object({ t: z.literal('offline') }),
]);

const TYPES: string[] = UpMessage.options.map(({ shape }) => shape.t.value);

export type Fields = Record<string, unknown>;

export interface Heard {
  /** Empty if the message is not a JSON object. */
  fields: Fields;
  /** How it breaks the protocol. */
  flaws: string[];
  atMs: number;
}

export function inspect(
  payload: Buffer,
  { qos, retain }: { qos: number; retain: boolean },
  imei: string,
): Heard {
  const fields = readObject(payload);
  const flaws = fields ? fieldFlaws(fields, imei) : ['is not a JSON object in UTF-8'];
  if (payload.length > MAX_BOARD_MESSAGE_BYTES) {
    flaws.push(`is over ${MAX_BOARD_MESSAGE_BYTES} bytes`);
  }
  if (qos !== 1) flaws.push(`has QoS ${qos}, not 1`);
  if (retain) flaws.push('is retained');
  const name = typeof fields?.t === 'string' ? fields.t.slice(0, 20) : 'A message';
  return {
    fields: fields ?? {},
    flaws: flaws.map((flaw) => `${name} ${flaw}.`),
    atMs: performance.now(),
  };
}

function fieldFlaws(fields: Fields, imei: string): string[] {
  // The protocol lets a board send types of its own.
  if (typeof fields.t === 'string' && !TYPES.includes(fields.t)) return [];
  const { data, error } = UpMessage.safeParse(fields);
  if (error)
    return error.issues.map(({ path, message }) => `has a bad ${path.join('.')}: ${message}`);
  return data.t === 'receipt' && data.imei !== imei ? ['names another IMEI'] : [];
}

function readObject(payload: Buffer): Fields | undefined {
  try {
    return z
      .looseObject({})
      .parse(JSON.parse(new TextDecoder('utf8', { fatal: true }).decode(payload)));
  } catch {
    return undefined;
  }
}
