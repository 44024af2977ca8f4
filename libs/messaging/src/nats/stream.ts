import { AckPolicy, type Consumer, nanos, type NatsConnection, NatsError } from 'nats';

const STREAM = 'EVENTS';
const STREAM_NAME_IN_USE = 10058;

/** Shorter than the life of an inbox row, since a consumer that is made anew reads all of it. */
const STREAM_KEEPS_MS = 3 * 24 * 3_600_000;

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
