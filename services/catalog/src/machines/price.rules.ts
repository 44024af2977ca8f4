import {
  DEFAULT_TICKET,
  describeOptions,
  type Fields,
  PAPERS,
  Refusal,
  sameOptions,
  type SidePrice,
} from '#libs/contracts';
import { formatYuan } from '#libs/money';
import { priceFault } from '../offers/offer.rules.js';

type Price = Fields<SidePrice>;

export function checkPrices(sidePriceFen: number, prices: readonly Price[]): Refusal | undefined {
  for (const price of prices) {
    const fault = faultOf(price, sidePriceFen, prices);
    if (fault !== undefined) return Refusal.invalid('invalid_prices', fault);
  }
  return undefined;
}

/**
 * A list as it is kept: A4 before A3, one side before two, black and white before colour. It has no
 * entry for the default, which a later change of `sidePriceFen` alone would contradict.
 */
export function tidyPrices(prices: readonly Price[]): Price[] {
  return prices
    .filter((price) => !sameOptions(price, DEFAULT_TICKET))
    .map(({ paper, colour, duplex, priceFen }) => ({ paper, colour, duplex, priceFen }))
    .sort(
      (a, b) =>
        b.paper.localeCompare(a.paper) ||
        Number(a.duplex) - Number(b.duplex) ||
        Number(a.colour) - Number(b.colour),
    );
}

function faultOf(price: Price, sidePriceFen: number, all: readonly Price[]): string | undefined {
  if (!PAPERS.some((paper) => paper === price.paper)) return `A paper is ${PAPERS.join(' or ')}.`;

  const name = `"${describeOptions(price)}"`;
  if (all.some((other) => other !== price && sameOptions(other, price))) {
    return `${name} is in the list twice.`;
  }
  if (sameOptions(price, DEFAULT_TICKET) && price.priceFen !== sidePriceFen) {
    const amounts = `${formatYuan(price.priceFen)} in the list and ${formatYuan(sidePriceFen)} as sidePriceFen`;
    return `${name} costs ${amounts}. Leave it out of the list.`;
  }
  const twin = { ...price, colour: false };
  if (![DEFAULT_TICKET, ...all].some((other) => sameOptions(other, twin))) {
    return `${name} needs a price for "${describeOptions(twin)}", which its sides without colour cost.`;
  }
  return priceFault(price.priceFen);
}
