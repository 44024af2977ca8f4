import { Column, Entity, PrimaryColumn } from 'typeorm';
import { Watched } from '../follow-up/watched.entity.js';
import type { PrepayBody } from '../wechat/requests.rules.js';
import type { AttemptState, PaymentState } from './payment.rules.js';

/** Where an order's money stands. Its row lock guards the attempts. Alone, it is a tombstone. */
@Entity()
export class Payment {
  @PrimaryColumn('text')
  orderNo!: string;

  @Column('text')
  tenantId!: string;

  @Column('text')
  state!: PaymentState;
}

/** An order as WeChat knows it. */
@Entity()
export class Attempt extends Watched {
  @PrimaryColumn('text')
  outTradeNo!: string;

  @Column('text')
  orderNo!: string;

  @Column('text')
  mchId!: string;

  @Column('text')
  appId!: string;

  @Column('text')
  openId!: string;

  @Column('integer')
  amountFen!: number;

  /** Replayed as it is, since WeChat refuses a number that returns with other parameters. */
  @Column('json')
  request!: PrepayBody;

  /** Nobody can pay without it, and nobody is given it before it is stored here. */
  @Column('text', { nullable: true })
  prepayId!: string | null;

  @Column('text')
  state!: AttemptState;

  @Column('text', { nullable: true })
  transactionId!: string | null;

  @Column('timestamptz', { nullable: true })
  paidAt!: Date | null;

  /** What WeChat took, which for an unwanted payment may not be `amountFen`. */
  @Column('integer')
  receivedFen!: number;

  /** The sum of its refunds, whether paid or still owed. */
  @Column('integer')
  refundFen!: number;

  @Column({ type: 'timestamptz', insert: false, update: false })
  createdAt!: Date;
}
