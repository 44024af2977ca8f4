import {
  checkDay,
  CHOSEN_ID,
  type Fields,
  MAX_TRANSFER_FEN,
  Refusal,
  type ResellerPayout,
} from '#libs/contracts';
import { formatYuan } from '#libs/money';

export type Payout = Fields<ResellerPayout>;

export interface Standing {
  readonly balanceFen: bigint;
  /** What is left of the sales of months not yet released, and the credits corrected into them. */
  readonly unreleasedFen: bigint;
}

export interface Balance {
  readonly balanceFen: bigint;
  readonly heldFen: bigint;
  readonly payableFen: bigint;
}

/** A debt from released months is netted against what is held, before any of that is paid. */
export function divideBalance({ balanceFen, unreleasedFen }: Standing): Balance {
  const owedFen = atLeastZero(balanceFen);
  const payableFen = atLeastZero(owedFen - atLeastZero(unreleasedFen));
  return { balanceFen, heldFen: owedFen - payableFen, payableFen };
}

function atLeastZero(fen: bigint): bigint {
  return fen > 0n ? fen : 0n;
}

export function checkTransfer(id: string, amountFen: bigint): Refusal | undefined {
  if (!CHOSEN_ID.test(id)) {
    return Refusal.invalid('invalid_id', 'The id must be 1 to 64 letters, digits, "-" or "_".');
  }
  if (amountFen >= 1n && amountFen <= MAX_TRANSFER_FEN) return undefined;
  return Refusal.invalid('invalid_amount', `amountFen must be from 1 to ${MAX_TRANSFER_FEN}.`);
}

export function checkPayout(payout: Payout, now: Date): Refusal | undefined {
  return checkTransfer(payout.id, payout.amountFen) ?? checkDay(payout.paidOn, now);
}

export function judgePayout(
  payout: Payout,
  earlier: Payout | undefined,
  { payableFen, heldFen }: Balance,
): 'new' | 'repeat' | Refusal {
  if (earlier) {
    const fields = ['resellerId', 'amountFen', 'paidOn', 'reference'] as const;
    const other = fields.find((field) => payout[field] !== earlier[field]);
    if (other === undefined) return 'repeat';
    return Refusal.conflict('payout_exists', `A payout with this id has another ${other}.`);
  }
  if (payout.amountFen <= payableFen) return 'new';

  const [payable, held] = [formatYuan(Number(payableFen)), formatYuan(Number(heldFen))];
  return Refusal.conflict('not_payable', `Only ${payable} is payable now, and ${held} is held.`);
}
