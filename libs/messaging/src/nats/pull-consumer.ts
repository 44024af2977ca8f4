import type { Consumer, ConsumerMessages, JsMsg, NatsConnection } from 'nats';
import type { EventContract } from '#libs/contracts';
import { type Log, pause, type StatefulSettings } from '#libs/runtime';
import { Activity } from '#libs/telemetry';
import type { Inbox } from '../inbox/inbox.js';
import { eventIdOf } from './envelope.js';
import { handoverOf } from './handover.js';
import { InFlight } from './in-flight.js';
import { openConsumer } from './stream.js';

const PULL_EXPIRES_MS = 5_000;
const REOPEN_AFTER_MS = 500;
const DATABASE_AWAY_MS = 2_000;

/** Pulls one subject's events into the inbox, and acknowledges each only after its commit. */
export class PullConsumer {
  private readonly inFlight = new InFlight();
  private readonly stopping = new AbortController();
  private pull?: ConsumerMessages;
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly service: string,
    private readonly contract: EventContract,
    private readonly inbox: Inbox,
    private readonly settings: StatefulSettings,
    private readonly log: Log,
  ) {}

  /** Once: a new connection gets a new consumer. */
  start(nats: NatsConnection): void {
    this.running = this.consume(nats);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.pull?.stop();
    await this.running;
    await this.inFlight.untilIdle();
  }

  private isWanted(nats: NatsConnection): boolean {
    return !this.stopping.signal.aborted && !nats.isClosed();
  }

  private async consume(nats: NatsConnection): Promise<void> {
    const { subject } = this.contract;
    while (this.isWanted(nats)) {
      try {
        const { eventAckWaitMs } = this.settings;
        const consumer = await openConsumer(nats, this.service, subject, eventAckWaitMs);
        this.inbox.backlogs.set(subject, () => backlogOf(consumer));
        while (this.isWanted(nats)) await this.pullOnce(nats, consumer);
      } catch (err) {
        if (!this.isWanted(nats)) return;
        this.log.warn({ err, subject }, 'A consumer failed and will be opened again');
        await pause(REOPEN_AFTER_MS, this.stopping.signal);
      }
    }
  }

  /** Asks only for what its transactions have room for, and leaves the rest to other replicas. */
  private async pullOnce(nats: NatsConnection, consumer: Consumer): Promise<void> {
    const { eventConcurrency, commitBatch } = this.settings;
    const room = eventConcurrency * commitBatch;
    await this.inFlight.untilBelow(room - commitBatch + 1);
    if (!this.isWanted(nats)) return;

    const pull = await consumer.fetch({
      max_messages: room - this.inFlight.size,
      expires: PULL_EXPIRES_MS,
    });
    this.pull = pull;
    if (!this.isWanted(nats)) pull.stop();

    let pulled = 0;
    for await (const message of pull) {
      pulled += 1;
      const activity = this.activityFor(message);
      this.inFlight.add(activity.run(() => this.deliver(message, activity)));
    }
    // A consumer that the server has lost is as silent as an idle one. This throws if it is gone.
    if (pulled === 0 && this.isWanted(nats)) await consumer.info();
  }

  private activityFor(message: JsMsg): Activity {
    const { service, log } = this;
    const from = handoverOf(message);
    return new Activity({ service, log, name: message.subject, kind: 'event', quiet: false, from });
  }

  private async deliver(message: JsMsg, activity: Activity): Promise<void> {
    const { subject, data: body } = message;
    const id = eventIdOf(message);
    const storedAt = new Date(message.info.timestampNanos / 1e6);
    const heartbeat = setInterval(
      () => tell(() => message.working()),
      this.settings.eventAckWaitMs / 3,
    );
    try {
      const receipt = await this.inbox.receive({ id, subject, body, storedAt }, activity);
      tell(() => (receipt.kind === 'retry' ? message.nak(receipt.afterMs) : message.ack()));
    } catch (err) {
      activity.fail(err);
      this.log.warn({ err, subject, eventId: id }, 'An event waits for the database');
      tell(() => message.nak(DATABASE_AWAY_MS));
    } finally {
      clearInterval(heartbeat);
    }
  }
}

async function backlogOf(consumer: Consumer): Promise<number> {
  const { num_pending: waiting, num_ack_pending: unacknowledged } = await consumer.info();
  return waiting + unacknowledged;
}

function tell(send: () => void): void {
  try {
    send();
  } catch {
    // The connection has closed. JetStream will deliver the event again, and the inbox knows it.
  }
}
