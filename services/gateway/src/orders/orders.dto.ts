import { ApiProperty } from '@nestjs/swagger';
import { TextField } from '#libs/http';

export class NewOrder {
  @TextField(64, { optional: true, description: 'For a print.' })
  quoteId?: string;

  @TextField(64, { optional: true, description: 'For coins, with offerId.' })
  machineCode?: string;

  @TextField(64, { optional: true, description: 'For coins, with machineCode.' })
  offerId?: string;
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
