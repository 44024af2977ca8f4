import {
  AckPolicy,
  type Consumer,
  type ConsumerConfig,
  nanos,
  type NatsConnection,
  NatsError,
} from 'nats';

const STREAM = 'EVENTS';
const STREAM_NAME_IN_USE = 10058;
const STREAM_NOT_FOUND = 10059;
const NOT_A_CLUSTER = 10074;

/** Shorter than the life of an inbox row, since a consumer that is made anew reads all of it. */
const STREAM_KEEPS_MS = 3 * 24 * 3_600_000;

/** The client's default, `create`, makes NATS 2.10 and later refuse a changed `EVENT_ACK_WAIT_MS`. */
const CREATE_OR_UPDATE = '';

/** The client's public type leaves the action out. */
interface ConsumerWriter {
  add(stream: string, config: Partial<ConsumerConfig>, action: string): Promise<unknown>;
}

/** Whoever finds the stream missing makes it, and has only the connection in hand. */
const replicasFor = new WeakMap<NatsConnection, number>();

/** A service's consumers all start at once, and share one look at the stream. */
const ensuring = new WeakMap<NatsConnection, Promise<void>>();

/** Says how many replicas a stream gets that is made through this connection. */
export function wantReplicas(nats: NatsConnection, replicas: number): void {
  replicasFor.set(nats, replicas);
}

/**
 * One durable consumer for each service and subject, shared by the service's replicas. It is kept
 * on the same nodes as the stream.
 */
export async function openConsumer(
  nats: NatsConnection,
  service: string,
  subject: string,
  ackWaitMs: number,
): Promise<Consumer> {
  const name = `${service}_${subject.replaceAll('.', '_')}`;
  await ensureStream(nats);
  const manager = await nats.jetstreamManager({ checkAPI: false });
  const consumers: ConsumerWriter = manager.consumers;
  const config = {
    durable_name: name,
    filter_subject: subject,
    ack_policy: AckPolicy.Explicit,
    ack_wait: nanos(ackWaitMs),
  };
  await consumers.add(STREAM, config, CREATE_OR_UPDATE);
  return nats.jetstream().consumers.get(STREAM, name);
}

export function ensureStream(nats: NatsConnection): Promise<void> {
  const done = ensuring.get(nats) ?? addIfMissing(nats).finally(() => ensuring.delete(nats));
  ensuring.set(nats, done);
  return done;
}

/** Returns whether the stream had fewer. The server takes the consumers along. */
export async function raiseReplicas(nats: NatsConnection, replicas: number): Promise<boolean> {
  await ensureStream(nats);
  const { streams } = await nats.jetstreamManager({ checkAPI: false });
  const { config } = await streams.info(STREAM);
  if (config.num_replicas >= replicas) return false;
  await streams.update(STREAM, { num_replicas: replicas }).catch(blameSetting);
  return true;
}

/** Looks first: a cluster that lacks a node may refuse to add even the stream that it has. */
async function addIfMissing(nats: NatsConnection): Promise<void> {
  const { streams } = await nats.jetstreamManager({ checkAPI: false });
  try {
    await streams.info(STREAM);
    return;
  } catch (error) {
    if (codeOf(error) !== STREAM_NOT_FOUND) throw error;
  }
  try {
    await streams.add({
      name: STREAM,
      subjects: ['evt.>'],
      max_age: nanos(STREAM_KEEPS_MS),
      num_replicas: replicasFor.get(nats) ?? 1,
    });
  } catch (error) {
    // Another replica, with other settings, was quicker.
    if (codeOf(error) !== STREAM_NAME_IN_USE) blameSetting(error);
  }
}

function blameSetting(cause: unknown): never {
  if (codeOf(cause) !== NOT_A_CLUSTER) throw cause;
  throw new Error('NATS_STREAM_REPLICAS must be 1, since NATS is not a cluster', { cause });
}

function codeOf(error: unknown): number | undefined {
  return error instanceof NatsError ? error.api_error?.err_code : undefined;
}
