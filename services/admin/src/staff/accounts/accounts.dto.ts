import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, ArrayMinSize, IsOptional, Matches } from 'class-validator';
import { CHOSEN_ID, namesOf, StaffRole } from '#libs/contracts';
import { ChoiceField, TextField } from '#libs/http';
import { HighRiskRequest } from '../../high-risk/high-risk.dto.js';
import { Page, PageQuery } from '../../paging.js';
import { StaffIdentity } from '../me.dto.js';
import type { Role } from '../scope.rules.js';
import { STAFF_NAME } from '../staff.rules.js';

export const MAX_CLERK_STORES = 200;

function StaffNameField(): PropertyDecorator {
  return applyDecorators(
    TextField(100),
    Matches(STAFF_NAME, { message: '$property must be one line of 1 to 100 characters' }),
  );
}

function StoreIdsField(): PropertyDecorator {
  const message = `$property must be a list of 1 to ${MAX_CLERK_STORES} store ids`;
  return applyDecorators(
    ApiProperty({
      type: [String],
      minItems: 1,
      maxItems: MAX_CLERK_STORES,
      required: false,
      description: 'For a store clerk, and only then.',
    }),
    Transform(({ value }: { value: unknown }) => value ?? undefined),
    IsOptional(),
    ArrayMinSize(1, { message }),
    ArrayMaxSize(MAX_CLERK_STORES, { message }),
    Matches(CHOSEN_ID, { each: true, message }),
  );
}

export class StaffQuery extends PageQuery {
  @TextField(100, { optional: true, description: 'Part of a name or a login.' })
  q?: string;

  @ChoiceField(namesOf(StaffRole), { optional: true })
  role?: Role;
}

export class StaffNameRequest {
  @StaffNameField()
  name!: string;
}

export class StaffAccessRequest extends HighRiskRequest {
  @ChoiceField(namesOf(StaffRole))
  role!: Role;

  @TextField(64, {
    optional: true,
    description: "The account's or your own by default. A platform admin has none.",
  })
  tenantId?: string;

  @StoreIdsField()
  storeIds?: string[];

  @TextField(64, { optional: true, description: 'For a reseller, and only then.' })
  resellerId?: string;
}

export class NewStaffRequest extends StaffAccessRequest {
  @StaffNameField()
  name!: string;

  @TextField(100, {
    description: '3 to 64 ASCII letters, digits or ". _ @ + -". It cannot be changed.',
  })
  login!: string;
}

export class StaffAccount extends StaffIdentity {
  @ApiProperty()
  disabled!: boolean;

  @ApiProperty()
  createdAt!: Date;

  @ApiProperty({ type: Date, nullable: true, description: 'Null if none is on record.' })
  lastLoginAt!: Date | null;
}

export class StaffAccountWithPassword extends StaffAccount {
  @ApiProperty({
    description: 'Shown only now. It must be replaced at the first login, within 7 days.',
  })
  oneTimePassword!: string;
}

export class StaffPage extends Page<StaffAccount> {
  @ApiProperty({ type: [StaffAccount] })
  items!: StaffAccount[];
}
