import {
  CHOSEN_ID,
  type Fields,
  MAX_COINS_PER_COMMAND,
  MAX_COINS_PER_GRANT,
  MAX_WALLET_COINS,
  Refusal,
  refuseEmptyRefund,
  type UnrefundableCoins,
  type WalletRefund,
} from '#libs/contracts';
import { formatYuan, MAX_ORDER_FEN } from '#libs/money';
import { checkRefundable, type PaymentSoFar } from '../refunds/refund.rules.js';
import { type Coins, firstCoins, type Lot } from './lot.rules.js';

/** A spend is an order, and can take the whole wallet. */
const MAX_WALLET_FEN = MAX_ORDER_FEN;

/** A refund of the wallet is one at WeChat for each lot, all owed in one transaction. */
const MAX_LOTS = 100;

export const WALLET_NOT_FOUND = Refusal.notFound('wallet_not_found', 'There is no such wallet.');

/** What a wallet holds, or what is to be added to it. */
export interface Load {
  readonly coins: number;
  readonly valueFen: number;
  readonly lots: number;
}

/** A lot with the payment that bought it. A grant has none. */
export interface SourcedLot extends Lot, PaymentSoFar {
  readonly orderNo: string | null;
}

export interface LotRefund {
  readonly lot: Lot;
  readonly orderNo: string;
  readonly coins: Coins;
}

export interface RefundPlan {
  readonly refunds: readonly LotRefund[];
  readonly summary: Fields<WalletRefund>;
}

const BONUS_SPENT = {
  reason: 'bonus_spent',
  message: 'Paid coins stand in for the bonus coins of their top-up that were spent.',
};
const NO_VALUE = {
  reason: 'no_value',
  message: 'Coins that cost less than one fen cannot be refunded.',
};

export function checkRoom(...loads: readonly Load[]): Refusal | undefined {
  const total = (key: keyof Load): number => loads.reduce((sum, load) => sum + load[key], 0);
  if (total('coins') > MAX_WALLET_COINS) return full(`${MAX_WALLET_COINS} coins`);
  if (total('valueFen') > MAX_WALLET_FEN) return full(`coins for ${formatYuan(MAX_WALLET_FEN)}`);
  return total('lots') > MAX_LOTS ? full(`coins from ${MAX_LOTS} top-ups and grants`) : undefined;
}

export function checkSpend(coins: number): Refusal | undefined {
  return checkCoins('A spend', coins, MAX_COINS_PER_COMMAND);
}

export function checkGrant(grantId: string, coins: number): Refusal | undefined {
  if (CHOSEN_ID.test(grantId)) return checkCoins('A grant', coins, MAX_COINS_PER_GRANT);
  return Refusal.invalid('invalid_request', 'grantId must be 1 to 64 letters, digits, "-" or "_".');
}

export function planRefund(lots: readonly SourcedLot[], now: Date): RefundPlan {
  const refunds: LotRefund[] = [];
  const leftOut: Fields<UnrefundableCoins>[] = [];

  for (const lot of lots) {
    const { orderNo, paidCoins } = lot;
    if (orderNo === null || paidCoins === 0) continue;
    const refusal = checkRefundable(lot, now);
    if (refusal) {
      leftOut.push({ orderNo, coins: paidCoins, reason: refusal.code, message: refusal.message });
      continue;
    }

    // Paid coins are spent first, but can come back from one spend after another took the bonus.
    const kept = Math.min(paidCoins, lot.bonusOut);
    if (kept > 0) leftOut.push({ orderNo, coins: kept, ...BONUS_SPENT });
    for (const coins of firstCoins([lot], paidCoins - kept)) {
      if (coins.valueFen > 0) refunds.push({ lot, orderNo, coins });
      else if (coins.paidCoins > 0) leftOut.push({ orderNo, coins: coins.paidCoins, ...NO_VALUE });
    }
  }

  const sum = (of: (refund: LotRefund) => number): number =>
    refunds.reduce((total, refund) => total + of(refund), 0);
  return {
    refunds,
    summary: {
      amountFen: sum(({ coins }) => coins.valueFen),
      coins: sum(({ coins }) => coins.paidCoins),
      forfeitedCoins: sum(({ lot }) => lot.bonusCoins),
      leftOut,
    },
  };
}

export function checkExpected({ summary }: RefundPlan, expectedFen: number): Refusal | undefined {
  if (summary.amountFen === 0) return refuseEmptyRefund(summary);
  return summary.amountFen === expectedFen ? undefined : refuseChanged(summary);
}

export function refuseChanged({ amountFen }: Fields<WalletRefund>): Refusal {
  const message = `The wallet has changed. Its refund would now be ${formatYuan(amountFen)}.`;
  return Refusal.conflict('wallet_changed', message);
}

function checkCoins(what: string, coins: number, most: number): Refusal | undefined {
  if (coins >= 1 && coins <= most) return undefined;
  return Refusal.invalid('invalid_count', `${what} is of 1 to ${most} coins.`);
}

function full(limit: string): Refusal {
  const message = `A wallet holds at most ${limit}, counting top-ups that can still be paid.`;
  return Refusal.conflict('wallet_full', message);
}
