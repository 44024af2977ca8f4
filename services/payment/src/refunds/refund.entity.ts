import { Column, Entity, PrimaryColumn } from 'typeorm';
import { Watched } from '../follow-up/watched.entity.js';
import type { RefundBody } from '../wechat/requests.rules.js';
import type { RefundState } from './refund.rules.js';

@Entity()
export class Refund extends Watched {
  /** Chosen by whoever asked for it. */
  @PrimaryColumn('text')
  refundNo!: string;

  /** The number under which WeChat is asked. It pays one number once, however often it is sent. */
  @Column('text')
  outRefundNo!: string;

  /** How many numbers it has had. It gets another only when WeChat has closed the last. */
  @Column('integer')
  tries!: number;

  /** `payment` returns unwanted money by itself, and `order` never hears of that. */
  @Column('text')
  askedBy!: 'order' | 'payment';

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

  /** What WeChat had paid under its first number before a restore. Later numbers ask for the rest. */
  @Column({ type: 'integer', insert: false })
  forgottenFen!: number;

  @Column('json')
  request!: RefundBody;

  @Column('text')
  state!: RefundState;

  /** WeChat's own number for it. */
  @Column('text', { nullable: true })
  refundId!: string | null;

  @Column('timestamptz', { nullable: true })
  succeededAt!: Date | null;

  /** Staff have been alerted, and that lasts until it is paid, whatever becomes of `problem`. */
  @Column({ type: 'boolean', insert: false })
  wasStuck!: boolean;

  @Column({ type: 'timestamptz', insert: false, update: false })
  createdAt!: Date;
}
