import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Condition } from '../printers/queue.rules.js';

/** One lease on a job, held by one process of one agent. It is live until it has ended. */
@Entity()
export class Attempt {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  jobId!: string;

  @Column('integer')
  number!: number;

  @Column('text')
  printerId!: string;

  @Column('text')
  agentId!: string;

  @Column('text')
  queueName!: string;

  @Column('text')
  processId!: string;

  @Column('timestamptz')
  leasedAt!: Date;

  @Column('timestamptz', { nullable: true })
  gatePassedAt!: Date | null;

  /** Null until the agent has seen the job in the printer. */
  @Column('integer', { nullable: true })
  impressionsSeen!: number | null;

  /** When that count last rose. */
  @Column('timestamptz', { nullable: true })
  advancedAt!: Date | null;

  @Column('text', { nullable: true })
  holdup!: Condition | null;

  @Column('timestamptz', { nullable: true })
  endedAt!: Date | null;

  /** The agent has no more to say of it. Later than the end only if silence ended it. */
  @Column('timestamptz', { nullable: true })
  closedAt!: Date | null;
}
