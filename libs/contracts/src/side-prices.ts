import { type Fields, present } from './fields.js';
import type { Machine, SidePrice } from './gen/scanvend/catalog/v1/catalog_pb.js';
import type { PrinterCapabilities, PrintTicket } from './gen/scanvend/common/v1/common_pb.js';
import { PAPERS } from './printing.js';

type Options = Fields<PrintTicket>;
type Priced = Pick<Fields<Machine>, 'sidePriceFen' | 'prices'>;

/** What a customer gets without choosing, and what a printer's `sidePriceFen` is the price of. */
export const DEFAULT_TICKET: Options = { paper: 'A4', colour: false, duplex: false };

/** One for each paper, in colour or not, on one side or two. */
export const MAX_SIDE_PRICES = PAPERS.length * 2 * 2;

export function sameOptions(a: Options, b: Options): boolean {
  return a.paper === b.paper && a.colour === b.colour && a.duplex === b.duplex;
}

/** "A4, black and white, one side". */
export function describeOptions({ paper, colour, duplex }: Options): string {
  return `${paper}, ${colour ? 'colour' : 'black and white'}, ${duplex ? 'two sides' : 'one side'}`;
}

/** All of a printer's prices, the default first. */
export function sidePricesOf({ sidePriceFen, prices }: Priced): Fields<SidePrice>[] {
  return [{ ...DEFAULT_TICKET, priceFen: present(sidePriceFen) }, ...prices];
}

/** What is both priced and within what the printer can do. */
export function sidePricesOnSale(printer: Priced, can: PrinterCapabilities): Fields<SidePrice>[] {
  return sidePricesOf(printer).filter(
    ({ paper, colour, duplex }) =>
      can.papers.includes(paper) && (can.colour || !colour) && (can.duplex || !duplex),
  );
}
