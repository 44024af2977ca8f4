import { Column } from 'typeorm';

/** A row that WeChat is asked about until it is settled. `watch.queries.ts` keeps the schedule. */
export abstract class Watched {
  /** What staff were last told is wrong, so that they are told once. */
  @Column('text', { nullable: true })
  problem!: string | null;

  /** When to ask next. Null when there is nothing to ask. */
  @Column('timestamptz', { nullable: true })
  dueAt!: Date | null;
}
