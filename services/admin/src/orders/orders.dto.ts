import { ApiProperty } from '@nestjs/swagger';
import { STATEFUL_SERVICES } from '#libs/contracts';
import { OrderReply } from '#libs/http';

class StepReply {
  @ApiProperty()
  at!: Date;

  @ApiProperty({ enum: STATEFUL_SERVICES })
  service!: string;

  @ApiProperty({ description: 'Stable: branch on this.', example: 'earnings_booked' })
  step!: string;

  @ApiProperty({ description: 'For people.' })
  detail!: string;
}

class EarningReply {
  @ApiProperty({ description: 'The id of a reseller, or "operator".' })
  beneficiary!: string;

  @ApiProperty({ description: 'As it was when the order was placed.' })
  name!: string;

  @ApiProperty({ type: 'integer' })
  amountFen!: number;
}

export class StaffOrderReply extends OrderReply {
  @ApiProperty({ type: [StepReply], description: 'Oldest first.' })
  timeline!: StepReply[];

  @ApiProperty({
    type: [EarningReply],
    nullable: true,
    description: 'Empty until the order is settled. Null if settlement did not answer.',
  })
  earnings!: EarningReply[] | null;

  @ApiProperty({
    enum: STATEFUL_SERVICES,
    isArray: true,
    description: 'Services that did not answer, and whose part may be missing.',
  })
  unavailable!: string[];
}
