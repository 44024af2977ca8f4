const NAMES = ['orderNo', 'commandId', 'jobId', 'attemptId', 'imei'] as const;

/** An id may come from a URL, a store or a board, and goes into a log and a header as it is. */
const PLAIN = /^[\w-]{1,64}$/;

/** What ties log lines together across services. Nothing else is ever copied from a message. */
export type Ids = Partial<Record<(typeof NAMES)[number], string>>;

export function idsOf(source: object): Ids {
  const ids: Ids = {};
  for (const name of NAMES) {
    const value = (source as Record<string, unknown>)[name];
    if (typeof value === 'string' && PLAIN.test(value)) ids[name] = value;
  }
  return ids;
}

/** As a W3C `baggage` header. */
export function toBaggage(ids: Ids): string {
  return Object.entries(ids)
    .map((entry) => entry.join('='))
    .join();
}

export function fromBaggage(baggage: string): Ids {
  return idsOf(Object.fromEntries(baggage.split(',').map((item) => item.split('='))) as object);
}
