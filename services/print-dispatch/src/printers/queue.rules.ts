import {
  type Fields,
  MAX_DETAIL_LENGTH,
  MAX_QUEUES_PER_AGENT,
  MAX_SUPPLIES_PER_QUEUE,
  MAX_SUPPLY_NAME_LENGTH,
  memberOf,
  type NameOf,
  nameIfKnown,
  PAPERS,
  type PrinterCapabilities,
  PrinterCondition,
  PrinterDriver,
  QUEUE_NAME,
  type QueueStatus,
  Refusal,
  type Supply,
} from '#libs/contracts';
import { asPhrase } from '../text.rules.js';

export type Condition = NameOf<typeof PrinterCondition>;
export type Capabilities = Fields<PrinterCapabilities>;

/** One queue of a heartbeat, as it is stored. */
export interface ReportedQueue {
  readonly name: string;
  readonly condition: Condition;
  readonly driver?: NameOf<typeof PrinterDriver>;
  readonly capabilities?: Capabilities;
  readonly supplies: readonly Fields<Supply>[];
  readonly detail?: string;
}

export const INVALID_QUEUE_NAME = Refusal.invalid(
  'invalid_queue_name',
  "A queue's name is one line of 1 to 127 characters.",
);

export function readQueues(queues: readonly Fields<QueueStatus>[]): ReportedQueue[] | Refusal {
  if (queues.length > MAX_QUEUES_PER_AGENT) {
    const message = `An agent has at most ${MAX_QUEUES_PER_AGENT} queues.`;
    return Refusal.tooLarge('too_many_queues', message);
  }
  const names = new Set(queues.map(({ queueName }) => queueName));
  if (![...names].every((name) => QUEUE_NAME.test(name))) return INVALID_QUEUE_NAME;
  if (names.size < queues.length) {
    return Refusal.invalid('invalid_queue_name', 'Two queues have the same name.');
  }
  return queues.map(readQueue);
}

/** A condition that only a newer agent knows counts as a fault. */
export function readCondition(condition: PrinterCondition): Condition {
  return nameIfKnown(PrinterCondition, condition) ?? 'fault';
}

export function statusOf(queue: ReportedQueue): Fields<QueueStatus> {
  const { name: queueName, condition, driver, ...rest } = queue;
  return {
    ...rest,
    queueName,
    condition: memberOf(PrinterCondition, condition),
    driver: driver ? memberOf(PrinterDriver, driver) : PrinterDriver.UNSPECIFIED,
  };
}

export function sameCapabilities(one: Capabilities, other: Capabilities): boolean {
  return (
    one.colour === other.colour &&
    one.duplex === other.duplex &&
    one.papers.join() === other.papers.join()
  );
}

function readQueue(queue: Fields<QueueStatus>): ReportedQueue {
  const { capabilities, supplies, detail } = queue;
  return {
    name: queue.queueName,
    condition: readCondition(queue.condition),
    driver: nameIfKnown(PrinterDriver, queue.driver),
    capabilities: capabilities && {
      // In one order, so that a printer which shuffles them changes nothing.
      papers: PAPERS.filter((paper) => capabilities.papers.includes(paper)),
      colour: capabilities.colour,
      duplex: capabilities.duplex,
    },
    supplies: supplies.slice(0, MAX_SUPPLIES_PER_QUEUE).map(({ name, percent }) => ({
      name: asPhrase(name, MAX_SUPPLY_NAME_LENGTH),
      percent: percent !== undefined && percent <= 100 ? percent : undefined,
    })),
    detail: detail && asPhrase(detail, MAX_DETAIL_LENGTH),
  };
}
