import type { Fields, Share } from '#libs/contracts';
import { splitRevenue, WHOLE_BPS } from '#libs/money';
import { type Entry, PREPAID, type Side } from '../ledger/posting.rules.js';

export const OPERATOR = 'operator';

type Shares = readonly (Omit<Fields<Share>, 'resellerName'> & { readonly resellerName?: string })[];

export interface Part {
  /** A reseller's id, or "operator". */
  readonly beneficiary: string;
  readonly name: string;
  readonly bps: number;
  readonly amountFen: number;
}

/** The operator gets what the resellers' shares leave, odd fen included. */
export function divide(deliveredFen: number, shares: Shares): Part[] {
  const { portions, remainderFen } = splitRevenue(deliveredFen, shares);
  const restBps = shares.reduce((rest, { bps }) => rest - bps, WHOLE_BPS);
  return [
    ...portions.map(({ share: { resellerId, resellerName = resellerId, bps }, amountFen }) => ({
      beneficiary: resellerId,
      name: resellerName,
      bps,
      amountFen,
    })),
    { beneficiary: OPERATOR, name: 'Operator', bps: restBps, amountFen: remainderFen },
  ];
}

/**
 * How each part changes when the sale's value does. Dividing the refund itself would round a second
 * time, and several refunds would then leave fen behind. This way, each beneficiary always has what
 * a sale of the remaining value would have given.
 */
export function changeOf(fromFen: number, toFen: number, shares: Shares): Part[] {
  const before = divide(fromFen, shares);
  return divide(toFen, shares).map((part, position) => ({
    ...part,
    amountFen: part.amountFen - (before[position]?.amountFen ?? 0),
  }));
}

export function entriesOf(parts: readonly Part[]): Entry[] {
  return [
    { ...PREPAID, amountFen: parts.reduce((sum, part) => sum + part.amountFen, 0) },
    ...parts.map((part) => ({ ...sideOf(part.beneficiary), amountFen: -part.amountFen })),
  ];
}

function sideOf(beneficiary: string): Side {
  return beneficiary === OPERATOR
    ? { account: 'operator' }
    : { account: 'resellers', party: beneficiary };
}
