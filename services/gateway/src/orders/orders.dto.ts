import { ApiProperty } from '@nestjs/swagger';
import { MAX_COINS_PER_COMMAND } from '#libs/contracts';
import { IntegerField, TextField } from '#libs/http';
import { MAX_ORDER_FEN } from '#libs/money';

const AS_SHOWN = {
  optional: true,
  description: 'As shown. If the offer differs: 409 offer_changed.',
};

export class NewOrder {
  @TextField(64, { optional: true, description: 'For a print.' })
  quoteId?: string;

  @TextField(64, { optional: true, description: 'For coins, with offerId.' })
  machineCode?: string;

  @TextField(64, { optional: true, description: 'For coins, with machineCode.' })
  offerId?: string;

  @IntegerField(1, MAX_COINS_PER_COMMAND, AS_SHOWN)
  expectedCoins?: number;

  @IntegerField(1, MAX_ORDER_FEN, AS_SHOWN)
  expectedPriceFen?: number;
}

export class Reassignment {
  @TextField(64, { description: "One of the order's spares." })
  machineId!: string;
}

class SpareReply {
  @ApiProperty()
  machineId!: string;

  @ApiProperty()
  name!: string;
}

export class SparesReply {
  @ApiProperty({ type: [SpareReply], description: 'Empty if no printer of the store fits.' })
  spares!: SpareReply[];
}

class PayParamsReply {
  @ApiProperty()
  appId!: string;

  @ApiProperty()
  timeStamp!: string;

  @ApiProperty()
  nonceStr!: string;

  @ApiProperty()
  package!: string;

  @ApiProperty()
  signType!: string;

  @ApiProperty()
  paySign!: string;
}

export class PlacedOrderReply {
  @ApiProperty()
  orderNo!: string;

  @ApiProperty()
  amountFen!: number;

  @ApiProperty({ description: 'The argument of wx.requestPayment.' })
  payParams!: PayParamsReply;
}
