import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { DocumentStatus, NameOf } from '#libs/contracts';
import type { Format, Notice } from '../conversion/draft.js';
import type { Key } from '../files/keys.js';

/** A customer's file, from the first request to upload it to the PDF that it was converted to. */
@Entity()
export class Document {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  appId!: string;

  @Column('text')
  openId!: string;

  /** Only ever shown. Files are stored under the id, and their type comes from their bytes. */
  @Column('text')
  name!: string;

  @Column('text')
  status!: NameOf<typeof DocumentStatus>;

  /** As announced. The store takes no more. */
  @Column('integer')
  uploadBytes!: number;

  /** The converted PDF. */
  @Column('text', { nullable: true })
  pdfKey!: Key | null;

  @Column('text', { nullable: true })
  format!: Format | null;

  @Column('integer', { nullable: true })
  pages!: number | null;

  @Column('integer', { nullable: true })
  pdfBytes!: number | null;

  /** As in `FlatPdf`. */
  @Column('integer', { array: true })
  colourPages!: number[];

  @Column('integer', { array: true })
  tintedPages!: number[];

  @Column('jsonb')
  notices!: Notice[];

  @Column('text', { nullable: true })
  refusalCode!: string | null;

  @Column('text', { nullable: true })
  refusalMessage!: string | null;

  /** When it is deleted, unless an order holds a print file of it then. */
  @Column('timestamptz')
  expiresAt!: Date;

  @Column('timestamptz', { nullable: true })
  deletedAt!: Date | null;
}
