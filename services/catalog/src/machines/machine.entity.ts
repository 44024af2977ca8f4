import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Fields, MachineKind, NameOf, SidePrice } from '#libs/contracts';

/** What carries a sticker. */
@Entity('machine')
export class MachineRecord {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  tenantId!: string;

  @Column('text')
  storeId!: string;

  /** The channel: the mini-program app that it is sold through. */
  @Column('text')
  appId!: string;

  @Column('text')
  kind!: NameOf<typeof MachineKind>;

  @Column('text')
  name!: string;

  /** A board's IMEI or a printer's id. */
  @Column('text')
  deviceId!: string;

  @Column('integer', { nullable: true })
  sidePriceFen!: number | null;

  /** A printer's prices for other papers, colour and two sides. */
  @Column('jsonb')
  prices!: Fields<SidePrice>[];

  @Column('boolean')
  active!: boolean;

  /** The request that created it, by which a repeat is known whatever staff have changed since. */
  @Column('text')
  createdAs!: string;
}
