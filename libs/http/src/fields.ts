import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import {
  ArrayMaxSize,
  ArrayMinSize,
  IsBoolean,
  IsIn,
  IsInt,
  IsNumber,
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

export function TextField(
  maxLength: number,
  options: FieldOptions & { readonly mayBeBlank?: boolean } = {},
): PropertyDecorator {
  const { optional = false, mayBeBlank = false, ...docs } = options;
  const message = mayBeBlank
    ? `$property must be text of up to ${maxLength} characters`
    : `$property must be text of 1 to ${maxLength} characters, and not blank`;
  return applyDecorators(
    ApiProperty({ type: String, maxLength, required: !optional, ...docs }),
    ...(optional ? [Optional()] : []),
    IsString({ message }),
    ...(mayBeBlank ? [] : [Matches(/\S/, { message })]),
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

export function FractionField(description: string): PropertyDecorator {
  const message = '$property must be a number from 0 to 1';
  return applyDecorators(
    ApiProperty({ type: Number, minimum: 0, maximum: 1, description }),
    IsNumber({}, { message }),
    Min(0, { message }),
    Max(1, { message }),
  );
}

export function BooleanField(options: FieldOptions = {}): PropertyDecorator {
  const { optional = false, ...docs } = options;
  return applyDecorators(
    ApiProperty({ type: Boolean, required: !optional, ...docs }),
    ...(optional ? [Optional()] : []),
    IsBoolean({ message: '$property must be true or false' }),
  );
}

export function ChoiceField(
  choices: readonly string[] | readonly number[],
  options: FieldOptions = {},
): PropertyDecorator {
  const { optional = false, ...docs } = options;
  return applyDecorators(
    ApiProperty({ enum: [...choices], required: !optional, ...docs }),
    ...(optional ? [Optional()] : []),
    IsIn(choices, { message: `$property must be one of ${choices.join(', ')}` }),
  );
}

export function ObjectField(type: new () => object, options: FieldOptions = {}): PropertyDecorator {
  const { optional = false, ...docs } = options;
  const message = '$property must be an object';
  return applyDecorators(
    ApiProperty({ type, required: !optional, ...docs }),
    ...(optional ? [Optional()] : []),
    // Nested validation alone would accept a list.
    IsObject({ message }),
    ValidateNested({ message }),
    Type(() => type),
  );
}

/** A list of objects, which may be empty only if `minItems` is 0. */
export function ListField(
  item: new () => object,
  maxItems: number,
  options: FieldOptions & { readonly minItems?: number } = {},
): PropertyDecorator {
  const { optional = false, minItems = 1, ...docs } = options;
  const message = `$property must be a list of ${minItems} to ${maxItems} objects`;
  return applyDecorators(
    ApiProperty({ type: [item], minItems, maxItems, required: !optional, ...docs }),
    ...(optional ? [Optional()] : []),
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
