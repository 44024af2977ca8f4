import { ApiProperty } from '@nestjs/swagger';
import { nameOf, namesOf, RefundProgress, type RefundSummary, toDate } from '#libs/contracts';
import { Page } from '../paging.js';

export class RefundReply {
  @ApiProperty()
  readonly refundNo: string;

  @ApiProperty()
  readonly orderNo: string;

  @ApiProperty()
  readonly tenantId: string;

  @ApiProperty({ type: 'integer' })
  readonly amountFen: number;

  @ApiProperty({ enum: namesOf(RefundProgress) })
  readonly state: string;

  @ApiProperty({ type: String, nullable: true, description: 'What is wrong, for people.' })
  readonly problem: string | null;

  @ApiProperty({ description: "The number by which WeChat Pay's console knows it." })
  readonly outRefundNo: string;

  @ApiProperty()
  readonly owedSince: Date;

  constructor(refund: RefundSummary) {
    this.refundNo = refund.refundNo;
    this.orderNo = refund.orderNo;
    this.tenantId = refund.tenantId;
    this.amountFen = refund.amountFen;
    this.state = nameOf(RefundProgress, refund.state);
    this.problem = refund.problem ?? null;
    this.outRefundNo = refund.outRefundNo;
    this.owedSince = toDate(refund.owedSince);
  }
}

export class RefundPage extends Page<RefundReply> {
  @ApiProperty({ type: [RefundReply] })
  items!: RefundReply[];
}
