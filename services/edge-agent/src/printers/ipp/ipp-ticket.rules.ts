import { type PAPERS, present } from '#libs/contracts';
import type { Ticket } from '../printer.rules.js';

export const MEDIA: Record<(typeof PAPERS)[number], string> = {
  A3: 'iso_a3_297x420mm',
  A4: 'iso_a4_210x297mm',
};

/** Each page is the paper's size already, and an ID card must come out as large as it is. */
export const TRUE_SIZE = { 'print-scaling': 'none' };

/** A printer may refuse a whole job for one attribute that it does not know. */
export function trueSizeAt({ scalings }: { readonly scalings: readonly string[] }): object {
  return scalings.includes('none') ? TRUE_SIZE : {};
}

/** The copies are built into the PDF. */
export function attributesOf({ paper, colour, duplex }: Ticket): object {
  return {
    copies: 1,
    media: present(new Map(Object.entries(MEDIA)).get(paper)),
    sides: duplex ? 'two-sided-long-edge' : 'one-sided',
    'print-color-mode': colour ? 'color' : 'monochrome',
  };
}

/**
 * Of the attributes that a printer says it will ignore, those that the customer paid for. A printer
 * that cannot be told "one-sided" knows no other way, and a black-and-white file is grey already.
 */
export function findBroken({ colour, duplex }: Ticket, ignored: readonly string[]): string[] {
  const paidFor = ['media', duplex && 'sides', colour && 'print-color-mode'];
  return ignored.filter((name) => paidFor.includes(name));
}
