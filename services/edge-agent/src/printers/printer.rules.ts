import type { Fields, NameOf, PrinterCapabilities, PrinterCondition } from '#libs/contracts';

type Condition = NameOf<typeof PrinterCondition>;

/** In IPP's own words. */
export interface PrinterFacts {
  readonly state: string;
  readonly reasons: readonly string[];
  readonly acceptsJobs: boolean;
  readonly formats: readonly string[];
  readonly operations: readonly string[];
}

export interface PrinterStatus {
  readonly condition: Condition;
  readonly idle: boolean;
  readonly capabilities?: Fields<PrinterCapabilities>;
}

const NEEDED_OPERATIONS = ['Create-Job', 'Send-Document', 'Get-Job-Attributes'];

const STOPPAGES: readonly (readonly [RegExp, Condition])[] = [
  [/^media-jam/, 'jam'],
  [/^media-(empty|needed)/, 'no_paper'],
  [/^(toner|marker-supply)-empty/, 'no_toner'],
  [/^(door|cover|interlock)-open/, 'fault'],
];

export function judgePrinter(printer: PrinterFacts): PrinterStatus {
  return { condition: conditionOf(printer), idle: printer.state === 'idle' };
}

function conditionOf({
  state,
  reasons,
  acceptsJobs,
  formats,
  operations,
}: PrinterFacts): Condition {
  if (!formats.includes('application/pdf')) return 'no_pdf';
  if (!NEEDED_OPERATIONS.every((needed) => operations.includes(needed))) return 'unsupported';

  // An idle printer warns of a spare tray that is empty; a working one, of what has stalled its job.
  const harmless = state === 'idle' ? /-(report|warning)$/ : /-report$/;
  const serious = reasons.filter((reason) => !harmless.test(reason));
  const stoppage = STOPPAGES.find(([pattern]) => serious.some((reason) => pattern.test(reason)));
  if (stoppage) return stoppage[1];

  const hasError = reasons.some((reason) => reason.endsWith('-error'));
  return hasError || state === 'stopped' || !acceptsJobs ? 'fault' : 'ready';
}
