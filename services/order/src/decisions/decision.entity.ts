import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Action, Standing } from './decision.rules.js';

/** A person's word on one round of an order. It commits with the change that it explains. */
@Entity('decision')
export class DecisionRecord {
  @PrimaryColumn('text')
  orderNo!: string;

  @PrimaryColumn('integer')
  round!: number;

  @Column('text')
  action!: Action;

  @Column('text')
  staffId!: string;

  @Column('text')
  staffName!: string;

  @Column('text')
  reason!: string;

  @Column('text')
  evidence!: string;

  @Column('jsonb')
  before!: Standing;

  @Column('jsonb')
  after!: Standing;

  @Column('timestamptz')
  decidedAt!: Date;
}
