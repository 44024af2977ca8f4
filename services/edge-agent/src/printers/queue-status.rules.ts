import {
  type Fields,
  MAX_DETAIL_LENGTH,
  MAX_SUPPLIES_PER_QUEUE,
  MAX_SUPPLY_NAME_LENGTH,
  memberOf,
  type NameOf,
  PrinterCondition,
  PrinterDriver,
  type QueueStatus,
} from '#libs/contracts';
import type { PrinterStatus } from './printer.rules.js';

/** A status as the centre takes it. The texts are a printer's own, so they are tamed and cut. */
export function describeQueue(
  driver: NameOf<typeof PrinterDriver>,
  { condition, capabilities, supplies = [], detail }: PrinterStatus,
): Omit<Fields<QueueStatus>, 'queueName'> {
  return {
    driver: memberOf(PrinterDriver, driver),
    condition: memberOf(PrinterCondition, condition),
    capabilities,
    supplies: supplies
      .slice(0, MAX_SUPPLIES_PER_QUEUE)
      .map(({ name, percent }) => ({ name: cut(name, MAX_SUPPLY_NAME_LENGTH), percent })),
    detail: detail && cut(detail, MAX_DETAIL_LENGTH),
  };
}

function cut(text: string, maxLength: number): string {
  const line = text.replace(/\p{Cc}+/gu, ' ').trim();
  // The cut may fall inside a pair of surrogates.
  return line.slice(0, maxLength).replace(/\p{Cs}/gu, '');
}
