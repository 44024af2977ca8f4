import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { BoardFacts, BoardState } from './board.rules.js';

/** The electronics in an arcade machine. Its row's lock also guards its commands. */
@Entity()
export class Board implements BoardFacts {
  @PrimaryColumn('text')
  imei!: string;

  @Column('text')
  tenantId!: string;

  @Column('bytea')
  sealedSecret!: Buffer;

  /** Its latest sign of life. */
  @Column('timestamptz', { nullable: true })
  heardAt!: Date | null;

  /** When the broker last announced that a connection of this board had broken. */
  @Column('timestamptz', { nullable: true })
  willAt!: Date | null;

  /** Names the board's record of commands, and changes when that is wiped. */
  @Column('text', { nullable: true })
  journal!: string | null;

  @Column('timestamptz', { nullable: true })
  journalAt!: Date | null;

  @Column('text', { nullable: true })
  model!: string | null;

  @Column('text', { nullable: true })
  firmware!: string | null;

  @Column('timestamptz', { nullable: true })
  helloAt!: Date | null;

  @Column('text', { nullable: true })
  state!: BoardState | null;

  @Column('timestamptz', { nullable: true })
  stateAt!: Date | null;

  /** Lifetime counts, as the board last reported them. */
  @Column('integer', { nullable: true })
  coinsOut!: number | null;

  @Column('integer', { nullable: true })
  coinsIn!: number | null;
}
