import { Injectable } from '@nestjs/common';
import {
  AgentLink,
  type Fields,
  PrintAgent,
  type PrintLease,
  Refusal,
  type ReportAttemptRequest,
  type ReportAttemptResponse,
  type SendHeartbeatRequest,
} from '#libs/contracts';
import { Bus, CallFailed, Link } from '#libs/messaging';
import { AgentFolder } from '../agent-folder.js';
import { Deadline } from '../deadline.js';
import { VERSION } from '../version.js';

export interface Lease extends Omit<Fields<PrintLease>, 'validForMs'> {
  readonly deadline: Deadline;
}

type News = Pick<Fields<SendHeartbeatRequest>, 'queues' | 'openAttemptIds'>;
type Report = Omit<Fields<ReportAttemptRequest>, 'processId'>;

/** The agent's calls to the centre. Each can be repeated, and throws if it is worth repeating. */
@Injectable()
export class Centre {
  private readonly wakers = new Map<string, () => void>();

  constructor(
    private readonly bus: Bus,
    private readonly link: Link,
    private readonly folder: AgentFolder,
  ) {}

  /** Calls the listener whenever a way to the centre has opened. */
  onReachable(listener: () => void): void {
    this.link.onConnect(listener);
  }

  /** Calls the listener whenever a job may be waiting for the queue. Such a hint can be lost. */
  onJobWaiting(queueName: string, listener: () => void): void {
    this.wakers.set(queueName, listener);
  }

  wake(queueName: string): void {
    this.wakers.get(queueName)?.();
  }

  async sendHeartbeat(news: News): Promise<void> {
    const { processId } = this.folder.holders;
    const sender = { version: VERSION, processId, link: AgentLink.LEAF };
    await this.bus.demand(PrintAgent.sendHeartbeat, { ...news, ...sender });
  }

  async leaseJob(queueName: string): Promise<Lease | undefined> {
    const askedAt = Deadline.in(0);
    const request = { queueName, ...this.folder.holders };
    const answer = lasting(await this.bus.call(PrintAgent.leaseJob, request));
    // A queue is refused until staff bind a printer to it.
    if (answer instanceof Refusal || !answer.lease) return undefined;
    return { ...answer.lease, deadline: askedAt.plus(answer.lease.validForMs) };
  }

  /** Returns the time by which sending must begin. */
  async passGate(attemptId: string): Promise<Deadline | Refusal> {
    const askedAt = Deadline.in(0);
    const { processId } = this.folder.holders;
    const answer = lasting(await this.bus.call(PrintAgent.passGate, { attemptId, processId }));
    return answer instanceof Refusal ? answer : askedAt.plus(answer.validForMs);
  }

  async report(report: Report): Promise<ReportAttemptResponse | Refusal> {
    const { processId } = this.folder.holders;
    return lasting(await this.bus.call(PrintAgent.reportAttempt, { ...report, processId }));
  }
}

function lasting<T>(answer: T | Refusal): T | Refusal {
  const mayPass = answer instanceof Refusal && ['unavailable', 'too_many'].includes(answer.kind);
  if (mayPass) throw new CallFailed(answer.message);
  return answer;
}
