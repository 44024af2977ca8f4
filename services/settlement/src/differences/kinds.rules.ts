import { type Fields, FULFILMENT_SERVICES, type Source, type Testimony } from '#libs/contracts';

interface Kind {
  readonly comparison: string;
  /** Who has the record that another service has missed, and can announce it again. */
  readonly owners: readonly Source[];
  readonly nextStep: string;
}

const CONSOLE = "Look it up in WeChat Pay's console.";
const ADJUST = 'If the bill is right, record a correction and explain this.';

export const KINDS = {
  payment_not_recorded: {
    comparison: 'bill',
    owners: ['payment'],
    nextStep: `Repair this, which asks WeChat again. If it stays open, the payment is not one of ours, or its order was lost when a backup was restored. ${CONSOLE} Refund it there if nothing was sold, and explain this.`,
  },
  payment_not_as_billed: { comparison: 'bill', owners: [], nextStep: `${CONSOLE} ${ADJUST}` },
  refund_not_recorded: {
    comparison: 'bill',
    owners: ['payment'],
    nextStep: `Repair this, which asks WeChat again. If it stays open, the refund was made outside the platform or paid twice. ${ADJUST}`,
  },
  refund_not_as_billed: { comparison: 'bill', owners: [], nextStep: `${CONSOLE} ${ADJUST}` },
  order_payment_differs: {
    comparison: 'payments',
    owners: ['payment'],
    nextStep: `Repair this, which tells the order of its payment again. If it stays open, see the dead letters. ${CONSOLE}`,
  },
  order_refund_differs: {
    comparison: 'payments',
    owners: ['order', 'payment'],
    nextStep: `Repair this, which announces the refund again under its own number. If it stays open, see the order's alerts. ${CONSOLE}`,
  },
  output_missing: {
    comparison: 'requests',
    owners: [],
    nextStep:
      'Replay its dead letter, if there is one. Otherwise find out what the machine did, refund the order if nothing came out, and explain this. A repair never asks for output a second time.',
  },
  output_not_ordered: {
    comparison: 'requests',
    owners: [],
    nextStep: 'Find out what the machine put out and who paid for it, and explain this.',
  },
  result_not_recorded: {
    comparison: 'deliveries',
    owners: FULFILMENT_SERVICES,
    nextStep: 'Repair this, which tells the order of the result again.',
  },
  delivery_differs: {
    comparison: 'deliveries',
    owners: [],
    nextStep:
      "Read the order's timeline. Refund what was charged for and did not come out. What came out unpaid is a loss. Then explain this.",
  },
  earnings_differ: {
    comparison: 'earnings',
    owners: ['order'],
    nextStep:
      'Repair this, which announces the sale and its reversals again. If it stays open, record a correction and explain this.',
  },
  money_not_as_booked: {
    comparison: 'ledger',
    owners: ['order', 'payment'],
    nextStep:
      'Repair this, which announces the payments, refunds and wallet moves again. If it stays open, the ledger has more than happened: explain this.',
  },
  wallet_differs: {
    comparison: 'wallets',
    owners: [],
    nextStep:
      "The balance was changed outside the platform. Read the wallet's history, grant any coins that the customer lacks, and explain this.",
  },
  wallet_lots_differ: {
    comparison: 'wallets',
    owners: [],
    nextStep:
      "Spends and refunds are worked out from the lots, so the customer can use more or less than the balance shows. Compare the wallet's lots with its history, grant any coins that the customer lacks, and explain this.",
  },
  counter_differs: {
    comparison: 'counters',
    owners: [],
    nextStep:
      "Read the board's online log and receipts, and count the hopper. Look for a test payout, a reset counter or theft. Then explain this.",
  },
} as const satisfies Record<string, Kind>;

/** A difference as one look shows it. */
export interface Finding {
  readonly kind: keyof typeof KINDS;
  readonly subject: string;
  readonly orderNo?: string;
  readonly left: Fields<Testimony>;
  readonly right: Fields<Testimony>;
  /** What is wrong, in a form that stays the same for as long as the fault does. */
  readonly gist: string;
  /** WeChat has only just done it, so its notification may still come. */
  readonly isEarly?: boolean;
}

type Side = readonly [source: string, says: string];

export function finding(kind: Finding['kind'], subject: string, left: Side, right: Side): Finding {
  return {
    kind,
    subject,
    left: { source: left[0], says: left[1] },
    right: { source: right[0], says: right[1] },
    gist: `${left[1]} / ${right[1]}`,
  };
}

export function isSame(a: Finding, b: Finding): boolean {
  return a.kind === b.kind && a.subject === b.subject && a.gist === b.gist;
}
