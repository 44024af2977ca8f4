import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The one PDF that is previewed, priced and printed. Never changed once it has its hash. */
@Entity()
export class PrintFile {
  @PrimaryColumn('text')
  id!: string;

  /** A cut has no customer of its own, and so counts against nobody's allowance. */
  @Column('text', { nullable: true })
  appId!: string | null;

  @Column('text', { nullable: true })
  openId!: string | null;

  /** A hash of all that decides the file's content, so that an equal request can reuse it. */
  @Column('text', { nullable: true })
  recipe!: string | null;

  @Column('text', { array: true, nullable: true })
  documentIds!: string[] | null;

  /** The print file whose last sides these are. */
  @Column('text', { nullable: true })
  cutFrom!: string | null;

  /** These three are its `Paging`. */
  @Column('boolean')
  duplex!: boolean;

  @Column('integer')
  impressions!: number;

  @Column('integer', { array: true })
  blankPages!: readonly number[];

  /** Null until the file is stored. */
  @Column('text', { nullable: true })
  sha256!: string | null;

  @Column('timestamptz', { nullable: true })
  deletedAt!: Date | null;
}
