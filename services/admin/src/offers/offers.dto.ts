import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsBoolean, IsISO8601, IsOptional, Matches } from 'class-validator';
import {
  type Fields,
  type ListedOffer,
  MAX_COINS_PER_COMMAND,
  MAX_OFFERS,
  type OfferTerms,
  present,
  toDate,
  toTimestamp,
} from '#libs/contracts';
import { IntegerField, ListField, TextField } from '#libs/http';
import { MAX_ORDER_FEN } from '#libs/money';

const EXAMPLE_TIME = '2027-02-06T00:00:00+08:00';
const TIME_WITH_OFFSET = /^2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,3})?(Z|[+-]\d\d:\d\d)$/;

export function OfferList(item: new () => OfferRequest, description: string): PropertyDecorator {
  return ListField(item, MAX_OFFERS, { minItems: 0, description });
}

/** Without an offset, a time would mean whatever the server's zone made of it. */
function OptionalTime(description: string): PropertyDecorator {
  const message = `$property must be a time with an offset, such as ${EXAMPLE_TIME}, in the years 2000 to 2999`;
  return applyDecorators(
    ApiPropertyOptional({ type: String, format: 'date-time', example: EXAMPLE_TIME, description }),
    IsOptional(),
    Matches(TIME_WITH_OFFSET, { message }),
    IsISO8601({ strict: true }, { message }),
  );
}

export class OfferRequest {
  @TextField(64, { example: 'coins-10' })
  id!: string;

  @IntegerField(1, MAX_COINS_PER_COMMAND)
  coins!: number;

  @IntegerField(1, MAX_ORDER_FEN)
  priceFen!: number;
}

class OwnOfferRequest extends OfferRequest {
  @ApiPropertyOptional({ type: Boolean, default: true })
  @IsOptional()
  @IsBoolean()
  enabled?: boolean | null;
}

class DefaultOfferRequest extends OwnOfferRequest {
  @OptionalTime('On sale from this moment.')
  validFrom?: string | null;

  @OptionalTime('No longer on sale from this moment.')
  validUntil?: string | null;
}

export class OwnOffersRequest {
  @OfferList(OwnOfferRequest, "Empty to return to the tenant's default offers.")
  offers!: OwnOfferRequest[];
}

export class DefaultOffersRequest {
  @OfferList(DefaultOfferRequest, 'For each arcade machine that has no offers of its own.')
  offers!: DefaultOfferRequest[];
}

export function termsOf(offer: DefaultOfferRequest): Fields<OfferTerms> {
  const { id, coins, priceFen, enabled } = offer;
  const [validFrom, validUntil] = [offer.validFrom, offer.validUntil].map((time) =>
    time ? toTimestamp(new Date(time)) : undefined,
  );
  return { id, coins, priceFen, enabled: enabled ?? true, validFrom, validUntil };
}

export class OfferReply {
  @ApiProperty()
  readonly id: string;

  @ApiProperty()
  readonly coins: number;

  @ApiProperty()
  readonly priceFen: number;

  @ApiProperty()
  readonly enabled: boolean;

  @ApiPropertyOptional({ type: Date })
  readonly validFrom?: Date;

  @ApiPropertyOptional({ type: Date })
  readonly validUntil?: Date;

  @ApiProperty({ description: 'Enabled, and valid now.' })
  readonly onSale: boolean;

  constructor({ terms, onSale }: ListedOffer) {
    const { id, coins, priceFen, enabled, validFrom, validUntil } = present(terms);
    this.id = id;
    this.coins = coins;
    this.priceFen = priceFen;
    this.enabled = enabled;
    this.validFrom = validFrom && toDate(validFrom);
    this.validUntil = validUntil && toDate(validUntil);
    this.onSale = onSale;
  }
}

export class OffersReply {
  @ApiProperty({ type: [OfferReply], description: 'Cheapest first, whether on sale or not.' })
  readonly offers: OfferReply[];

  constructor(offers: readonly ListedOffer[]) {
    this.offers = offers.map((offer) => new OfferReply(offer));
  }
}
