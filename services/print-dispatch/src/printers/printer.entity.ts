import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Binds one of the catalog's printers to a queue of one agent. */
@Entity()
export class Printer {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  tenantId!: string;

  @Column('text')
  agentId!: string;

  @Column('text')
  queueName!: string;
}
