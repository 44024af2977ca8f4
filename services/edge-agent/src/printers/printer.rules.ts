import type {
  Fields,
  NameOf,
  PrinterCapabilities,
  PrinterCondition,
  PrintTicket,
  Supply,
} from '#libs/contracts';

export type Condition = NameOf<typeof PrinterCondition>;
export type Capabilities = Fields<PrinterCapabilities>;
export type Ticket = Fields<PrintTicket>;

const HOLDUPS = ['no_paper', 'jam', 'no_toner', 'fault', 'offline'] as const;

/** What can keep a job that is in the printer from going on. */
export type Holdup = (typeof HOLDUPS)[number];

export interface PrinterStatus {
  readonly condition: Condition;
  readonly idle: boolean;
  /** Absent unless the printer has told all of them. */
  readonly capabilities?: Capabilities;
  readonly supplies?: readonly Fields<Supply>[];
  readonly detail?: string;
}

export function holdupOf({ condition }: PrinterStatus): Holdup | undefined {
  return HOLDUPS.find((holdup) => holdup === condition);
}

export function offline(detail: string): PrinterStatus {
  return { condition: 'offline', idle: false, detail };
}
