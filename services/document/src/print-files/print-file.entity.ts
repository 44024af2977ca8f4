import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Item } from './print-file.rules.js';

/** The one PDF that is priced and printed. Never changed once it has its hash. */
@Entity()
export class PrintFile {
  @PrimaryColumn('text')
  id!: string;

  /** A cut has no customer of its own, and so counts against nobody's allowance. */
  @Column('text', { nullable: true })
  appId!: string | null;

  @Column('text', { nullable: true })
  openId!: string | null;

  /** All that decides the file's content, so an equal request can reuse it. */
  @Column('jsonb', { nullable: true })
  items!: Item[] | null;

  /** The print file whose last sides these are. */
  @Column('text', { nullable: true })
  cutFrom!: string | null;

  @Column('integer')
  impressions!: number;

  /** Null until the file is stored. */
  @Column('text', { nullable: true })
  sha256!: string | null;
}
