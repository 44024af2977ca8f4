import {
  AckPolicy,
  type Consumer,
  headers,
  type JsMsg,
  nanos,
  type NatsConnection,
  NatsError,
} from 'nats';

const STREAM = 'EVENTS';
const EVENT_ID_HEADER = 'ScanVend-Event-Id';
const STREAM_NAME_IN_USE = 10058;

/** Shorter than the life of an inbox row, since a consumer that is made anew reads all of it. */
const STREAM_KEEPS_MS = 3 * 24 * 3_600_000;

export interface Envelope {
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
    const head = headers();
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

/** One durable consumer for each service and subject, shared by the service's replicas. */
export async function openConsumer(
  nats: NatsConnection,
  service: string,
  subject: string,
  ackWaitMs: number,
): Promise<Consumer> {
  const name = `${service}_${subject.replaceAll('.', '_')}`;
  await ensureStream(nats);
  const manager = await nats.jetstreamManager({ checkAPI: false });
  await manager.consumers.add(STREAM, {
    durable_name: name,
    filter_subject: subject,
    ack_policy: AckPolicy.Explicit,
    ack_wait: nanos(ackWaitMs),
  });
  return nats.jetstream().consumers.get(STREAM, name);
}

export async function ensureStream(nats: NatsConnection): Promise<void> {
  const manager = await nats.jetstreamManager({ checkAPI: false });
  try {
    await manager.streams.add({
      name: STREAM,
      subjects: ['evt.>'],
      max_age: nanos(STREAM_KEEPS_MS),
    });
  } catch (error) {
    // An operator may have tuned the stream, for example by giving it replicas.
    if (!(error instanceof NatsError) || error.api_error?.err_code !== STREAM_NAME_IN_USE) {
      throw error;
    }
  }
}
