import { Injectable } from '@nestjs/common';
import pRetry from 'p-retry';
import { describeLack, findLack, Refusal, ticketOf } from '#libs/contracts';
import { Log, messageOf } from '#libs/runtime';
import type { Deadline } from '../deadline.js';
import { Centre, type Lease } from '../link/centre.js';
import { IppRefusal } from '../printers/ipp/ipp-request.js';
import type { Queue } from '../printers/queues.js';
import { Downloads } from './downloads.js';
import { FollowJob } from './follow-job.js';
import { type Entry, jobKeyOf } from './journal-entry.js';
import { Journal } from './journal.js';

/** The only way to the printer's paper. It starts from a fresh lease, never from the journal. */
@Injectable()
export class SubmitJob {
  constructor(
    private readonly centre: Centre,
    private readonly journal: Journal,
    private readonly downloads: Downloads,
    private readonly followJob: FollowJob,
    private readonly log: Log,
  ) {}

  /** Leaves an entry in the journal whatever happens, and returns whether the printer took the job. */
  async run(queue: Queue, lease: Lease, stopping: AbortSignal): Promise<boolean> {
    const { attemptId, orderNo, impressions, blankPages } = lease;
    const layout = { impressions, ticket: ticketOf(lease), blankPages };
    const entry: Entry = { attemptId, orderNo, queueName: queue.name, ...layout };
    await this.journal.write(entry);

    let sendingBegan = false;
    try {
      const file = await this.downloads.fetch(lease, stopping);
      await checkTicket(queue, entry);
      const grant = await this.passGate(lease, stopping);
      const printerJobId = await createJob(queue, entry, grant, stopping);
      const sending: Entry = { ...entry, sending: true, printerJobId };
      await this.journal.write(sending);

      // Nothing may be awaited between this check and the sending.
      if (grant.hasPassed()) throw new Error('The grant ran out before sending could begin');
      sendingBegan = true;
      await this.send(queue, sending, file);
      await this.journal.write({ ...sending, accepted: true });
      return true;
    } catch (err) {
      this.log.warn({ err, orderNo, sendingBegan }, 'A job was not submitted cleanly');
      if (!sendingBegan) {
        await this.journal.write({
          ...entry,
          outcome: { kind: 'not_sent', reason: messageOf(err) },
        });
      }
      return false;
    } finally {
      await this.downloads.erase(lease);
    }
  }

  private async send(queue: Queue, entry: Entry, file: string): Promise<void> {
    // Whichever ends first ends the other.
    const over = new AbortController();
    const end = (): void => over.abort();
    void this.followJob.whileSending(queue, entry, over.signal).then(end);
    await queue.driver
      .send(jobKeyOf(entry), { file, ticket: entry.ticket }, over.signal)
      .finally(end);
  }

  private async passGate(lease: Lease, stopping: AbortSignal): Promise<Deadline> {
    const grant = await pRetry(
      () => this.centre.passGate(lease.attemptId),
      retryUntil(lease.deadline, stopping),
    );
    if (grant instanceof Refusal) throw new Error(`The gate stayed shut: ${grant.message}`);
    return grant;
  }
}

/**
 * A spooler takes any ticket, and prints what it can. The centre's news of the printer may be old,
 * and this look also sends it a heartbeat, so that the job then waits there.
 */
async function checkTicket(queue: Queue, { ticket }: Entry): Promise<void> {
  await queue.refresh();
  const capabilities = queue.status?.capabilities;
  const lack = findLack(ticket, capabilities);
  if (!lack) return;
  throw new Error(
    capabilities ? describeLack(lack, ticket) : 'The printer did not say what it can do',
  );
}

/** Someone else's job may have got in since the printer was seen idle. */
function createJob(
  { driver }: Queue,
  entry: Entry,
  grant: Deadline,
  stopping: AbortSignal,
): Promise<number | undefined> {
  return pRetry(() => driver.createJob(jobKeyOf(entry).name, entry.ticket), {
    ...retryUntil(grant, stopping),
    shouldRetry: ({ error }) =>
      error instanceof IppRefusal && error.statusCode === 'server-error-busy',
  });
}

function retryUntil(deadline: Deadline, signal: AbortSignal): Parameters<typeof pRetry>[1] {
  const maxRetryTime = deadline.remainingMs();
  return { retries: Infinity, minTimeout: 100, maxTimeout: 2_000, maxRetryTime, signal };
}
