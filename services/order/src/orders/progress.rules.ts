import {
  type Fields,
  nameIfKnown,
  type OrderView,
  type PrintProgress,
  PrintStage,
} from '#libs/contracts';

const HOLDUPS = new Map([
  ['no_paper', 'The printer is waiting for paper.'],
  ['no_toner', 'The printer is waiting for toner.'],
  ['jam', 'The printer is jammed, and waits for someone to clear it.'],
  ['fault', 'The printer has a fault.'],
  ['offline', 'The printer is offline.'],
  ['maintenance', 'The printer is being serviced.'],
  ['lacks_paper_size', 'The printer cannot take this size of paper at the moment.'],
  ['lacks_colour', 'The printer cannot print in colour at the moment.'],
  ['lacks_duplex', 'The printer cannot print on both sides at the moment.'],
]);

export type Progress = Pick<Fields<OrderView>, 'progress' | 'holdupMessage'>;

/** One round's progress as that of its order. A newer print-dispatch may know more words. */
export function progressOf(round: Fields<PrintProgress> | undefined, carried: number): Progress {
  if (!round || nameIfKnown(PrintStage, round.stage) === undefined) return {};
  const progress = { ...round, printed: carried + round.printed };
  if (round.holdup === undefined) return { progress };
  return { progress, holdupMessage: HOLDUPS.get(round.holdup) ?? 'The printer needs attention.' };
}
