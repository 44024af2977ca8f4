import {
  type Fields,
  memberOf,
  type NameOf,
  namesOf,
  PrinterCondition,
  type QueueStatus,
} from '#libs/contracts';

export interface ReportedQueue {
  readonly name: string;
  readonly condition: NameOf<typeof PrinterCondition>;
}

/** What the centre last heard from a printer's agent. */
export interface PrinterNews {
  readonly queueName: string;
  readonly queues: readonly ReportedQueue[];
  readonly heartbeatAgeMs: number | null;
}

/** A condition that only a newer agent knows counts as a fault. */
export function readQueue(queue: Fields<QueueStatus>): ReportedQueue {
  const known = namesOf(PrinterCondition).find(
    (name) => memberOf(PrinterCondition, name) === queue.condition,
  );
  return { name: queue.queueName, condition: known ?? 'fault' };
}

export function unavailableReason(
  news: PrinterNews | undefined,
  offlineAfterMs: number,
): string | undefined {
  if (!news) return 'not_set_up';
  if (news.heartbeatAgeMs === null || news.heartbeatAgeMs > offlineAfterMs) return 'offline';

  const queue = news.queues.find(({ name }) => name === news.queueName);
  if (!queue) return 'not_set_up';
  return queue.condition === 'ready' ? undefined : queue.condition;
}
