import type { Fields } from './fields.js';
import type { PrinterCapabilities, PrintTicket } from './gen/scanvend/common/v1/common_pb.js';
import { DEFAULT_TICKET } from './side-prices.js';

/** All that is asked of a printer that has not told its capabilities. */
export const PLAIN_PRINTER: Fields<PrinterCapabilities> = {
  papers: [DEFAULT_TICKET.paper],
  colour: false,
  duplex: false,
};

/** A message's ticket as plain data, fit to be stored. */
export function ticketOf(message: { readonly ticket?: Fields<PrintTicket> }): Fields<PrintTicket> {
  const { paper, colour, duplex } = message.ticket ?? DEFAULT_TICKET;
  return { paper, colour, duplex };
}

export type Lack = 'lacks_paper_size' | 'lacks_colour' | 'lacks_duplex';

/** The first thing that the ticket asks for and the printer cannot do. */
export function findLack(
  ticket: Fields<PrintTicket>,
  capabilities: Fields<PrinterCapabilities> | null | undefined,
): Lack | undefined {
  const { papers, colour, duplex } = capabilities ?? PLAIN_PRINTER;
  if (!papers.includes(ticket.paper)) return 'lacks_paper_size';
  if (ticket.colour && !colour) return 'lacks_colour';
  return ticket.duplex && !duplex ? 'lacks_duplex' : undefined;
}

/** For staff. */
export function describeLack(lack: Lack, { paper }: Fields<PrintTicket>): string {
  const what = {
    lacks_paper_size: `on ${paper}`,
    lacks_colour: 'in colour',
    lacks_duplex: 'on both sides',
  };
  return `The printer does not offer to print ${what[lack]}`;
}
