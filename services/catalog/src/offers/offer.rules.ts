import {
  type Fields,
  MAX_COINS_PER_COMMAND,
  MAX_OFFERS,
  type Offer,
  type OfferTerms,
  Refusal,
  toDate,
} from '#libs/contracts';
import { formatYuan, MAX_ORDER_FEN } from '#libs/money';
import { checkId } from '../record.rules.js';

export const PRINTER_HAS_NO_OFFERS = 'A printer has a price for each side, and no offers.';

export function checkOffers(offers: readonly Fields<Offer>[]): Refusal | undefined {
  if (offers.length > MAX_OFFERS) return invalidOffers(`A list has at most ${MAX_OFFERS} offers.`);
  if (new Set(offers.map((offer) => offer.id)).size < offers.length) {
    return invalidOffers('Two offers have the same id.');
  }
  return offers.map(checkOffer).find((refusal) => refusal !== undefined);
}

export function checkOwnOffers(offers: readonly OfferTerms[]): Refusal | undefined {
  if (offers.some(({ validFrom, validUntil }) => validFrom ?? validUntil)) {
    return invalidOffers('Only a default offer has a period of validity.');
  }
  return checkOffers(offers);
}

export function checkDefaultOffers(offers: readonly OfferTerms[]): Refusal | undefined {
  const neverValid = offers.find(
    ({ validFrom, validUntil }) =>
      validFrom && validUntil && toDate(validUntil) <= toDate(validFrom),
  );
  if (!neverValid) return checkOffers(offers);
  return invalidOffers(`validUntil of "${neverValid.id}" must be after its validFrom.`);
}

export function priceFault(priceFen: number): string | undefined {
  if (priceFen >= 1 && priceFen <= MAX_ORDER_FEN) return undefined;
  return `A price is from ${formatYuan(1)} to ${formatYuan(MAX_ORDER_FEN)}.`;
}

export function invalidOffers(message: string): Refusal {
  return Refusal.invalid('invalid_offers', message);
}

function checkOffer({ id, coins, priceFen }: Fields<Offer>): Refusal | undefined {
  if (coins < 1 || coins > MAX_COINS_PER_COMMAND) {
    return invalidOffers(`An offer is for 1 to ${MAX_COINS_PER_COMMAND} coins.`);
  }
  const fault = priceFault(priceFen);
  return fault === undefined ? checkId(id, "An offer's id") : invalidOffers(fault);
}
