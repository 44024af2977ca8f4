import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { DocumentStatus, NameOf } from '#libs/contracts';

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

  @Column('integer', { nullable: true })
  pages!: number | null;

  /** The size of the converted PDF. */
  @Column('integer', { nullable: true })
  pdfBytes!: number | null;

  @Column('text', { nullable: true })
  refusalCode!: string | null;

  @Column('text', { nullable: true })
  refusalMessage!: string | null;
}
