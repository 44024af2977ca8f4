import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What one beneficiary earned from one order. Never edited. */
@Entity()
export class Earning {
  @PrimaryColumn('text')
  orderNo!: string;

  /** A reseller's id, or "operator". */
  @PrimaryColumn('text')
  beneficiary!: string;

  @PrimaryColumn('text')
  earningType!: string;

  /** From the store's own reseller upwards; the operator is last. */
  @Column('integer')
  position!: number;

  @Column('text')
  name!: string;

  @Column('integer')
  amountFen!: number;

  @Column('text')
  tenantId!: string;

  @Column('text')
  storeId!: string;

  @Column('text')
  machineId!: string;

  @Column('timestamptz')
  earnedAt!: Date;
}
