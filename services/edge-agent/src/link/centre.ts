import { Injectable } from '@nestjs/common';
import {
  type Fields,
  PrintAgent,
  type PrintLease,
  type QueueStatus,
  Refusal,
  type ReportAttemptRequest,
} from '#libs/contracts';
import { Bus, CallFailed } from '#libs/messaging';
import { AgentFolder } from '../agent-folder.js';
import { Deadline } from '../deadline.js';

export interface Lease extends Omit<Fields<PrintLease>, 'validForMs'> {
  readonly deadline: Deadline;
}

/** The agent's calls to the centre. Each can be repeated, and throws if it is worth repeating. */
@Injectable()
export class Centre {
  constructor(
    private readonly bus: Bus,
    private readonly folder: AgentFolder,
  ) {}

  async sendHeartbeat(queues: readonly Fields<QueueStatus>[]): Promise<void> {
    await this.bus.demand(PrintAgent.sendHeartbeat, { queues });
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

  async report(request: Fields<ReportAttemptRequest>): Promise<Refusal | undefined> {
    const answer = lasting(await this.bus.call(PrintAgent.reportAttempt, request));
    return answer instanceof Refusal ? answer : undefined;
  }
}

function lasting<T>(answer: T | Refusal): T | Refusal {
  const mayPass = answer instanceof Refusal && ['unavailable', 'too_many'].includes(answer.kind);
  if (mayPass) throw new CallFailed(answer.message);
  return answer;
}
