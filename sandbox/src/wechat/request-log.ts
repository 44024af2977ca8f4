import type { Operation } from './faults.js';

const MAX_ENTRIES = 10_000;

export interface ReceivedRequest {
  on: Operation;
  /** The first that it concerns of out_refund_no, out_trade_no, appid and mchid. */
  subject: string;
  /** Null when a fault dropped the connection. */
  status: number | null;
}

/** The latest requests, oldest first. A restart forgets them. */
export class RequestLog {
  private readonly entries: { on: Operation; subjects: string[]; status: number | null }[] = [];

  record(on: Operation, subjects: string[], status: number | null): void {
    if (this.entries.push({ on, subjects, status }) > MAX_ENTRIES) this.entries.shift();
  }

  list(match?: string): ReceivedRequest[] {
    return this.entries
      .filter(({ subjects }) => match === undefined || subjects.includes(match))
      .map(({ on, subjects, status }) => ({ on, subject: subjects[0] ?? '', status }));
  }
}
