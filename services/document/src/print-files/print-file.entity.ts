import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Item } from './print-file.rules.js';

/** The one PDF that is priced and printed. Never changed once it has its hash. */
@Entity()
export class PrintFile {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  appId!: string;

  @Column('text')
  openId!: string;

  /** All that decides the file's content, so an equal request can reuse it. */
  @Column('jsonb')
  items!: Item[];

  @Column('integer')
  impressions!: number;

  /** Null until the file is stored. */
  @Column('text', { nullable: true })
  sha256!: string | null;
}
