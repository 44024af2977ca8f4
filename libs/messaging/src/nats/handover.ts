import { headers, type MsgHdrs } from 'nats';
import type { Handover } from '#libs/telemetry';

/** Undefined if there is nothing to hand over, so that such a message needs no headers at all. */
export function toHeaders({ baggage, traceparent }: Handover): MsgHdrs | undefined {
  if (!baggage && !traceparent) return undefined;
  const head = headers();
  if (baggage) head.set('baggage', baggage);
  if (traceparent) head.set('traceparent', traceparent);
  return head;
}

export function handoverOf({ headers: head }: { headers?: MsgHdrs }): Handover {
  return { baggage: head?.get('baggage'), traceparent: head?.get('traceparent') };
}
