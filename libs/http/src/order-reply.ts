import { ApiProperty } from '@nestjs/swagger';
import {
  FulfilmentState,
  MachineKind,
  nameOf,
  namesOf,
  type OrderView,
  PaymentState,
  toDate,
} from '#libs/contracts';

/** An order as both the customer API and the staff API show it. */
export class OrderReply {
  @ApiProperty()
  readonly orderNo: string;

  @ApiProperty({ enum: namesOf(MachineKind) })
  readonly kind: string;

  @ApiProperty()
  readonly machineName: string;

  @ApiProperty({ enum: namesOf(PaymentState) })
  readonly payment: string;

  @ApiProperty({ enum: namesOf(FulfilmentState) })
  readonly fulfilment: string;

  @ApiProperty()
  readonly amountFen: number;

  @ApiProperty({ description: 'Refunds that have succeeded.' })
  readonly refundedFen: number;

  @ApiProperty({ description: 'Coins or printed sides.' })
  readonly ordered: number;

  @ApiProperty({ description: 'Coins or printed sides.' })
  readonly delivered: number;

  @ApiProperty()
  readonly createdAt: Date;

  @ApiProperty({ description: 'It cannot be paid after this time.' })
  readonly expiresAt: Date;

  constructor(order: OrderView) {
    this.orderNo = order.orderNo;
    this.kind = nameOf(MachineKind, order.kind);
    this.machineName = order.machineName;
    this.payment = nameOf(PaymentState, order.payment);
    this.fulfilment = nameOf(FulfilmentState, order.fulfilment);
    this.amountFen = order.amountFen;
    this.refundedFen = order.refundedFen;
    this.ordered = order.ordered;
    this.delivered = order.delivered;
    this.createdAt = toDate(order.createdAt);
    this.expiresAt = toDate(order.expiresAt);
  }
}
