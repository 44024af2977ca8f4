import {
  describeOptions,
  type Fields,
  present,
  type PriceLine,
  type PrintTicket,
  Refusal,
  sameOptions,
  type SidePrice,
} from '#libs/contracts';

type Ticket = Fields<PrintTicket>;
type Prices = readonly Fields<SidePrice>[];

/** What one side costs in a job. Only a colour job has the second price. */
export interface Rates {
  readonly blackFen: number;
  readonly colourFen?: number;
}

/** What each side of one print file costs. */
export interface Pricing extends Rates {
  /** The printed sides that have colour, from 1. */
  readonly colourSides: number[];
}

/** Nothing if a price is missing, since none is ever worked out from another. */
export function findRates(prices: Prices, ticket: Ticket): Rates | undefined {
  const priceOf = (colour: boolean): number | undefined =>
    prices.find((price) => sameOptions(price, { ...ticket, colour }))?.priceFen;

  const [blackFen, colourFen] = [priceOf(false), priceOf(true)];
  if (blackFen === undefined) return undefined;
  if (!ticket.colour) return { blackFen };
  return colourFen === undefined ? undefined : { blackFen, colourFen };
}

export function chooseRates(onSale: Prices, wanted: Ticket): Rates | Refusal {
  const rates = findRates(onSale, wanted);
  if (rates) return rates;

  const { option, what } = missingOption(onSale, wanted);
  const offered = onSale.map(describeOptions).join('; ');
  const message = `This printer does not offer ${what}. It offers: ${offered}.`;
  return Refusal.conflict('option_not_offered', message, option);
}

/** The first `sides` printed sides, by price. */
export function linesOf(pricing: Pricing, sides: number): Fields<PriceLine>[] {
  const inColour = pricing.colourSides.filter((side) => side <= sides).length;
  const parts = [
    { colour: true, impressions: inColour },
    { colour: false, impressions: sides - inColour },
  ];
  return parts
    .filter(({ impressions }) => impressions > 0)
    .map(({ colour, impressions }) => {
      const sidePriceFen = colour ? present(pricing.colourFen) : pricing.blackFen;
      return { colour, impressions, sidePriceFen, amountFen: impressions * sidePriceFen };
    });
}

export function priceOfSides(pricing: Pricing, sides: number): number {
  return linesOf(pricing, sides).reduce((sum, { amountFen }) => sum + amountFen, 0);
}

function missingOption(
  onSale: Prices,
  { paper, duplex }: Ticket,
): { option: keyof Ticket; what: string } {
  const onPaper = onSale.filter((price) => price.paper === paper);
  if (onPaper.length === 0) return { option: 'paper', what: `${paper} paper` };

  const sides = duplex ? 'two-sided' : 'one-sided';
  return onPaper.some((price) => price.duplex === duplex)
    ? { option: 'colour', what: `colour on ${sides} ${paper}` }
    : { option: 'duplex', what: `${sides} printing on ${paper}` };
}
