import { ApiProperty } from '@nestjs/swagger';
import { type Fields, PAPERS, type PriceLine, type SidePrice } from '#libs/contracts';
import { MAX_ORDER_FEN } from '#libs/money';
import { BooleanField, ChoiceField, IntegerField } from './fields.js';

/** An entry of a printer's price list, as staff set it and customers see it. */
export class SidePriceBody {
  @ChoiceField(PAPERS, { example: 'A4' })
  paper!: string;

  @BooleanField()
  colour!: boolean;

  @BooleanField({ description: 'Both sides of the paper.' })
  duplex!: boolean;

  @IntegerField(1, MAX_ORDER_FEN, { description: 'For each printed side.', example: 100 })
  priceFen!: number;
}

export function sidePriceBodyOf({
  paper,
  colour,
  duplex,
  priceFen,
}: Fields<SidePrice>): SidePriceBody {
  return { paper, colour, duplex, priceFen };
}

export class PriceLineReply {
  @ApiProperty({ description: 'Whether these are the sides that have colour.' })
  readonly colour: boolean;

  @ApiProperty({ type: 'integer', description: 'Printed sides.' })
  readonly impressions: number;

  @ApiProperty({ type: 'integer' })
  readonly sidePriceFen: number;

  @ApiProperty({ type: 'integer' })
  readonly amountFen: number;

  constructor(line: PriceLine) {
    this.colour = line.colour;
    this.impressions = line.impressions;
    this.sidePriceFen = line.sidePriceFen;
    this.amountFen = line.amountFen;
  }
}
