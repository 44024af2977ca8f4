import { CHOSEN_ID } from '#libs/contracts';
import { applyDecorators } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, IsOptional, Matches } from 'class-validator';

/** As many of the longest ids fit in a URL. */
const MAX_IDS = 100;

function RepeatedId(description: string): PropertyDecorator {
  const message = `$property must be an id, given up to ${MAX_IDS} times`;
  return applyDecorators(
    ApiPropertyOptional({ type: [String], maxItems: MAX_IDS, description }),
    Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? [value] : value)),
    IsOptional(),
    ArrayMaxSize(MAX_IDS, { message }),
    Matches(CHOSEN_ID, { each: true, message }),
  );
}

export class StickerQuery {
  @RepeatedId('Every machine of these stores.')
  storeId?: string[];

  @RepeatedId('These machines, as well as those.')
  machineId?: string[];
}
