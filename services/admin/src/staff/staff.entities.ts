import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Role } from './staff.rules.js';

@Entity('staff')
export class StaffMember {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  name!: string;

  @Column('text')
  role!: Role;

  /** The tenant that they are confined to. Null for a platform admin. */
  @Column('text', { nullable: true })
  tenantId!: string | null;
}

@Entity()
export class StaffToken {
  @PrimaryColumn('bytea')
  hash!: Buffer;

  @Column('text')
  staffId!: string;
}
