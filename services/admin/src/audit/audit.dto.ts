import { ApiProperty } from '@nestjs/swagger';
import { namesOf, StaffRole } from '#libs/contracts';
import { ChoiceField, TextField } from '#libs/http';
import { Page, PageQuery } from '../paging.js';

const STATE = { type: 'object', additionalProperties: true, nullable: true } as const;

const OUTCOMES = ['succeeded', 'refused', 'unknown'] as const;

export class AuditFilter extends PageQuery {
  @TextField(64, { optional: true })
  staffId?: string;

  @TextField(64, { optional: true, example: 'order.refund' })
  action?: string;

  @TextField(64, { optional: true, example: 'machine' })
  targetType?: string;

  @TextField(200, {
    optional: true,
    description: "An order's number also finds the entries about its refunds and differences.",
  })
  targetId?: string;

  @ChoiceField(OUTCOMES, { optional: true })
  outcome?: (typeof OUTCOMES)[number];

  @TextField(10, { optional: true, description: 'The first Beijing day.', example: '2026-01-01' })
  from?: string;

  @TextField(10, {
    optional: true,
    description: 'The last Beijing day, included.',
    example: '2026-01-31',
  })
  until?: string;
}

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
    type: String,
    nullable: true,
    description: 'What the action rested on, if any was given.',
  })
  evidence!: string | null;

  @ApiProperty({ ...STATE, description: 'What was confirmed, if the 428 showed an effect.' })
  effect!: object | null;

  @ApiProperty({ type: String, nullable: true, description: 'That the target is, or belongs to.' })
  orderNo!: string | null;

  @ApiProperty({
    enum: OUTCOMES,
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
