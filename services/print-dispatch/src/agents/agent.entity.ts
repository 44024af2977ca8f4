import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ReportedQueue } from '../printers/printer.rules.js';

/** The program in a store that drives its printers. */
@Entity()
export class Agent {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  tenantId!: string;

  @Column('text')
  storeId!: string;

  @Column('text')
  name!: string;

  /** The public key of its NATS account, which the hub puts in the subject of its calls. */
  @Column('text')
  accountKey!: string;

  @Column('bytea')
  sealedAccountSeed!: Buffer;

  @Column('bytea')
  sealedUserSeed!: Buffer;

  /** From the last heartbeat. A printer that is bound later need not wait for the next one. */
  @Column('jsonb')
  queues!: ReportedQueue[];

  @Column('timestamptz', { nullable: true })
  heartbeatAt!: Date | null;
}
