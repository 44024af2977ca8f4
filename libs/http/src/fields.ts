import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import {
  ArrayMaxSize,
  ArrayMinSize,
  IsInt,
  IsObject,
  IsOptional,
  IsString,
  Matches,
  Max,
  MaxLength,
  Min,
  ValidateNested,
} from 'class-validator';
import { Transform, Type } from 'class-transformer';

// Each validates a request's field and documents it, so that the two cannot drift apart.

interface FieldOptions {
  readonly description?: string;
  readonly example?: unknown;
  /** An optional field that is `null` counts as absent. */
  readonly optional?: boolean;
}

export function TextField(maxLength: number, options: FieldOptions = {}): PropertyDecorator {
  const { optional = false, ...docs } = options;
  const message = `$property must be text of 1 to ${maxLength} characters, and not blank`;
  return applyDecorators(
    ApiProperty({ type: String, maxLength, required: !optional, ...docs }),
    ...(optional ? [Optional()] : []),
    IsString({ message }),
    Matches(/\S/, { message }),
    MaxLength(maxLength, { message }),
  );
}

export function IntegerField(
  minimum: number,
  maximum: number,
  options: FieldOptions = {},
): PropertyDecorator {
  const { optional = false, ...docs } = options;
  const message = `$property must be a whole number from ${minimum} to ${maximum}`;
  return applyDecorators(
    ApiProperty({ type: 'integer', minimum, maximum, required: !optional, ...docs }),
    ...(optional ? [Optional()] : []),
    IsInt({ message }),
    Min(minimum, { message }),
    Max(maximum, { message }),
  );
}

/** A list of objects, which may be empty only if `minItems` is 0. */
export function ListField(
  item: new () => object,
  maxItems: number,
  { minItems = 1, description }: { minItems?: number; description?: string } = {},
): PropertyDecorator {
  const message = `$property must be a list of ${minItems} to ${maxItems} objects`;
  return applyDecorators(
    ApiProperty({ type: [item], minItems, maxItems, description }),
    ArrayMinSize(minItems, { message }),
    ArrayMaxSize(maxItems, { message }),
    // Nested validation alone would accept a list of lists.
    IsObject({ each: true, message }),
    ValidateNested({ message }),
    Type(() => item),
  );
}

function Optional(): PropertyDecorator {
  return applyDecorators(
    Transform(({ value }: { value: unknown }) => value ?? undefined),
    IsOptional(),
  );
}
