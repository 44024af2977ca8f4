import type { Fields, Share } from '#libs/contracts';
import { splitRevenue } from '#libs/money';

export interface Part {
  readonly beneficiary: string;
  readonly name: string;
  readonly amountFen: number;
}

/** The operator gets what the resellers' shares leave, odd fen included. */
export function divide(deliveredFen: number, shares: readonly Fields<Share>[]): Part[] {
  const { portions, remainderFen } = splitRevenue(deliveredFen, shares);
  return [
    ...portions.map(({ share, amountFen }) => ({
      beneficiary: share.resellerId,
      name: share.resellerName,
      amountFen,
    })),
    { beneficiary: 'operator', name: 'Operator', amountFen: remainderFen },
  ];
}
