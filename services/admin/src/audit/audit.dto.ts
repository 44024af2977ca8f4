import { ApiProperty } from '@nestjs/swagger';
import { namesOf, StaffRole } from '#libs/contracts';
import { Page } from '../paging.js';

const STATE = { type: 'object', additionalProperties: true, nullable: true } as const;

class AuditStaff {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  name!: string;

  @ApiProperty({ enum: namesOf(StaffRole) })
  role!: string;
}

export class AuditTarget {
  @ApiProperty({ example: 'machine' })
  type!: string;

  @ApiProperty()
  id!: string;
}

export class AuditEntry {
  @ApiProperty()
  id!: string;

  @ApiProperty({ description: 'When it was attempted.' })
  at!: Date;

  @ApiProperty({ description: 'Who did it, as they were then.' })
  staff!: AuditStaff;

  @ApiProperty({ example: 'machine.rotate_sticker' })
  action!: string;

  @ApiProperty()
  target!: AuditTarget;

  @ApiProperty({ type: String, nullable: true, description: "The target's tenant, if any." })
  tenantId!: string | null;

  @ApiProperty({ type: String, nullable: true })
  reason!: string | null;

  @ApiProperty({
    enum: ['succeeded', 'refused', 'unknown'],
    description: 'Unknown while it runs, and for good if it was cut short.',
  })
  outcome!: string;

  @ApiProperty({ type: String, nullable: true, description: 'Why it did not succeed.' })
  detail!: string | null;

  @ApiProperty({ ...STATE, description: 'Null unless it succeeded.' })
  before!: object | null;

  @ApiProperty({ ...STATE, description: 'Null unless it succeeded.' })
  after!: object | null;
}

export class AuditPage extends Page<AuditEntry> {
  @ApiProperty({ type: [AuditEntry] })
  items!: AuditEntry[];
}
