import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import {
  AGENT_REVOKED,
  JobWaiting,
  MAX_QUEUES_PER_AGENT,
  PrintAgent,
  Refusal,
  StoreCutOff,
} from '#libs/contracts';
import { Bus } from '#libs/messaging';
import { pause } from '#libs/runtime';

/** One for each queue, and as many again that died unnoticed with an earlier connection. */
export const MAX_POLLS_PER_AGENT = 2 * MAX_QUEUES_PER_AGENT;

const TOO_MANY = Refusal.tooMany(
  'too_many_polls',
  `An agent may have ${MAX_POLLS_PER_AGENT} long polls open at a time.`,
);

interface Poll {
  readonly accountKey: string;
  readonly queueName: string;
  readonly waitMs: number;
  readonly clientLeft: Promise<unknown>;
}

/** Listens for wake-ups on behalf of the agents that have no leaf link. */
@Injectable()
export class LongPolls implements OnModuleDestroy {
  private readonly open = new Map<string, Set<AbortController>>();
  private stopping = false;

  constructor(private readonly bus: Bus) {}

  /** Whether a job waits. It says false early if this replica stops or loses NATS. */
  async waitForJob(poll: Poll): Promise<boolean | Refusal> {
    if (this.stopping) return false;
    const polls = this.open.get(poll.accountKey) ?? new Set();
    if (polls.size >= MAX_POLLS_PER_AGENT) return TOO_MANY;

    const end = new AbortController();
    this.open.set(poll.accountKey, polls.add(end));
    try {
      return await this.listen(poll, end.signal);
    } finally {
      end.abort();
      polls.delete(end);
      if (polls.size === 0) this.open.delete(poll.accountKey);
    }
  }

  /** Runs before the HTTP server begins to wait for its open requests. */
  onModuleDestroy(): void {
    this.stopping = true;
    for (const polls of this.open.values()) for (const end of polls) end.abort();
  }

  private listen(poll: Poll, until: AbortSignal): Promise<boolean | Refusal> {
    const { accountKey, queueName } = poll;
    // Subscribed before the peek, so a job that the peek is too early for is heard.
    const woken = this.bus
      .nextSignal(accountKey, JobWaiting, until, (signal) => signal.queueName === queueName)
      .then((signal) => signal !== undefined);
    const cutOff = this.bus
      .nextSignal(accountKey, StoreCutOff, until)
      .then((signal) => (signal ? AGENT_REVOKED : false));
    const peeked = this.bus
      .relay(accountKey, PrintAgent.peekJob, { queueName })
      .then(async (answer) => (answer instanceof Refusal ? answer : answer.waiting || woken));
    const over = Promise.race([pause(poll.waitMs, until), poll.clientLeft]).then(() => false);

    return Promise.race([peeked, woken, cutOff, over]);
  }
}
