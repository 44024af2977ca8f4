export interface PrintOption {
  readonly paper: 'A3' | 'A4';
  readonly colour: boolean;
  readonly duplex: boolean;
}

interface PriceList {
  readonly sidePriceFen: number;
  readonly prices: (PrintOption & { readonly priceFen: number })[];
}

/** Fen by `keyOf`. An option without a price is not sold. */
export type PriceTable = Partial<Record<string, number | null>>;

/** Every printer has a price for this one, which the API keeps apart from the rest. */
export const BASE: PrintOption = { paper: 'A4', colour: false, duplex: false };

/** Each mono option comes just before its colour one. */
export const OPTIONS: readonly PrintOption[] = (['A4', 'A3'] as const).flatMap((paper) =>
  [false, true].flatMap((duplex) => [false, true].map((colour) => ({ paper, colour, duplex }))),
);

export function keyOf({ paper, colour, duplex }: PrintOption): string {
  return [paper, colour ? 'colour' : 'mono', duplex ? 'duplex' : 'simplex'].join('-');
}

export function tableOf({ sidePriceFen, prices }: PriceList): PriceTable {
  const listed = prices.map((price) => [keyOf(price), price.priceFen] as const);
  return { ...Object.fromEntries(listed), [keyOf(BASE)]: sidePriceFen };
}

export function listOf(table: PriceTable): PriceList {
  const sidePriceFen = table[keyOf(BASE)];
  if (typeof sidePriceFen !== 'number') throw new Error('The form requires the base price');
  const prices = OPTIONS.flatMap((option) => {
    const priceFen = table[keyOf(option)];
    const isListed = typeof priceFen === 'number' && keyOf(option) !== keyOf(BASE);
    return isListed ? [{ ...option, priceFen }] : [];
  });
  return { sidePriceFen, prices };
}

export function canPrint(
  printer: { readonly papers: readonly string[] } & Omit<PrintOption, 'paper'>,
  { paper, colour, duplex }: PrintOption,
): boolean {
  return (
    printer.papers.includes(paper) && (printer.colour || !colour) && (printer.duplex || !duplex)
  );
}
