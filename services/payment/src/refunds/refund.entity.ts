import { Column, Entity, PrimaryColumn } from 'typeorm';
import { Watched } from '../follow-up/watched.entity.js';
import type { RefundBody } from '../wechat/requests.rules.js';
import type { RefundState } from './refund.rules.js';

@Entity()
export class Refund extends Watched {
  /** Chosen by `order`. */
  @PrimaryColumn('text')
  refundNo!: string;

  /** The number under which WeChat is asked. It pays one number once, however often it is sent. */
  @Column('text')
  outRefundNo!: string;

  @Column('text')
  orderNo!: string;

  @Column('text')
  outTradeNo!: string;

  @Column('text')
  tenantId!: string;

  @Column('text')
  mchId!: string;

  @Column('integer')
  amountFen!: number;

  @Column('json')
  request!: RefundBody;

  @Column('text')
  state!: RefundState;

  /** WeChat's own number for it. */
  @Column('text', { nullable: true })
  refundId!: string | null;

  @Column('timestamptz', { nullable: true })
  succeededAt!: Date | null;
}
