import { headers, type JsMsg, type NatsConnection } from 'nats';
import type { Handover } from '#libs/telemetry';
import { toHeaders } from './handover.js';
import { ensureStream } from './stream.js';

const EVENT_ID_HEADER = 'ScanVend-Event-Id';

export interface Envelope extends Handover {
  readonly id: string;
  readonly subject: string;
  readonly body: Uint8Array;
}

/**
 * Resolves once JetStream has the event. The stream drops a copy number that it has just seen, so
 * a retry repeats the number and a deliberate resend raises it.
 */
export async function storeEvent(nats: NatsConnection, event: Envelope, copy = 0): Promise<void> {
  const publish = (): Promise<unknown> => {
    const head = toHeaders(event) ?? headers();
    head.set(EVENT_ID_HEADER, event.id);
    return nats
      .jetstream()
      .publish(event.subject, event.body, { msgID: `${event.id}/${copy}`, headers: head });
  };

  try {
    await publish();
  } catch {
    // The stream is not made yet or was lost. Any other cause will throw again.
    await ensureStream(nats);
    await publish();
  }
}

export function eventIdOf(message: Pick<JsMsg, 'headers'>): string | undefined {
  return message.headers?.get(EVENT_ID_HEADER);
}
