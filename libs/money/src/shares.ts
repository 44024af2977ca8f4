import { proRata } from './fen.js';

/** Shares are in basis points: hundredths of a percent. */
export const WHOLE_BPS = 10_000;

export interface Share {
  readonly bps: number;
}

export interface Portion<S extends Share> {
  readonly share: S;
  readonly amountFen: number;
}

/** Each share is rounded down and the rest is the remainder, so the parts add up to the fen. */
export function splitRevenue<S extends Share>(
  amountFen: number,
  shares: readonly S[],
): { portions: Portion<S>[]; remainderFen: number } {
  const totalBps = shares.reduce((sum, share) => sum + share.bps, 0);
  if (totalBps > WHOLE_BPS) throw new RangeError(`Shares add up to ${totalBps} basis points`);

  const portions = shares.map((share) => ({
    share,
    amountFen: proRata(amountFen, share.bps, WHOLE_BPS),
  }));
  const sharedFen = portions.reduce((sum, portion) => sum + portion.amountFen, 0);
  return { portions, remainderFen: amountFen - sharedFen };
}
