import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { MachineKind, namesOf, PAPERS } from '#libs/contracts';
import { SidePriceBody, WalletReply } from '#libs/http';

class OfferReply {
  @ApiProperty()
  id!: string;

  @ApiProperty({ type: 'integer' })
  coins!: number;

  @ApiProperty({ type: 'integer' })
  priceFen!: number;
}

class TopUpReply extends OfferReply {
  @ApiProperty({ type: 'integer', description: 'Free, on top of coins.' })
  bonusCoins!: number;
}

export class CapabilitiesReply {
  @ApiProperty({ enum: PAPERS, isArray: true })
  papers!: string[];

  @ApiProperty()
  colour!: boolean;

  @ApiProperty()
  duplex!: boolean;
}

class QueueReply {
  @ApiProperty({ type: 'integer', description: 'Paid jobs that the printer will finish first.' })
  jobs!: number;

  @ApiPropertyOptional({
    type: 'integer',
    description: 'An estimate. 0 without jobs, and absent if the printer has no measured pace.',
  })
  waitSeconds?: number;
}

export class MachineReply {
  @ApiProperty({ enum: namesOf(MachineKind) })
  kind!: string;

  @ApiProperty()
  name!: string;

  @ApiProperty()
  storeName!: string;

  @ApiProperty({ description: 'Whether it takes orders now.' })
  available!: boolean;

  @ApiPropertyOptional({ description: 'Stable: branch on this.', example: 'offline' })
  unavailableReason?: string;

  @ApiPropertyOptional({ description: 'The reason, for people.' })
  unavailableMessage?: string;

  @ApiProperty({
    type: [OfferReply],
    description: 'Those on sale, cheapest first. A printer has none.',
  })
  offers!: OfferReply[];

  @ApiProperty({
    type: [TopUpReply],
    description: 'Those on sale, cheapest first. They can be bought while the board is down.',
  })
  topUps!: TopUpReply[];

  @ApiPropertyOptional({ description: "The customer's wallet here, if they have one." })
  wallet?: WalletReply;

  @ApiProperty({ description: "Whether it would pay out that wallet's coins now." })
  takesWalletCoins!: boolean;

  @ApiPropertyOptional({
    type: 'integer',
    description: "A printer's price for one side of A4 in black and white.",
  })
  sidePriceFen?: number;

  @ApiProperty({
    type: [SidePriceBody],
    description: 'The options that a printer sells: those that it has, and has a price for.',
  })
  prices!: SidePriceBody[];

  @ApiPropertyOptional({ description: 'What a printer last said that it can do.' })
  capabilities?: CapabilitiesReply;

  @ApiPropertyOptional({ description: 'Of a printer, if it is known.' })
  queue?: QueueReply;
}
