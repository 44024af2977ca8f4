import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity()
export class Refund {
  @PrimaryColumn('text')
  refundNo!: string;

  @Column('text')
  orderNo!: string;

  @Column('integer')
  amountFen!: number;

  /** Shown to the customer by WeChat. */
  @Column('text')
  reason!: string;

  /** Until then it is owed. */
  @Column('timestamptz', { nullable: true })
  succeededAt!: Date | null;
}
