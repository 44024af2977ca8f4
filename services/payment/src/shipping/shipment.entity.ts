import { Column, Entity, PrimaryColumn } from 'typeorm';
import { Watched } from '../follow-up/watched.entity.js';

/** A delivery that WeChat may want to hear of, before it releases the money. */
@Entity()
export class Shipment extends Watched {
  @PrimaryColumn('text')
  orderNo!: string;

  @Column('text')
  tenantId!: string;

  @Column('text')
  appId!: string;

  @Column('text')
  openId!: string;

  @Column('text')
  transactionId!: string;

  @Column('text')
  item!: string;

  /** Sent as the upload's time. A repeat must not differ, or it uses up the one correction. */
  @Column('timestamptz')
  deliveredAt!: Date;

  @Column('text')
  state!: 'due' | 'reported' | 'not_required' | 'abandoned';
}
