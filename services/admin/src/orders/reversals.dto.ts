import { ApiProperty } from '@nestjs/swagger';
import {
  type Charge,
  MAX_COINS_PER_COMMAND,
  present,
  type Reversal,
  type ReversalEffect,
  toDate,
} from '#libs/contracts';
import { IntegerField } from '#libs/http';
import { MAX_ORDER_FEN } from '#libs/money';
import { DecisionRequest } from '../high-risk/high-risk.dto.js';

const BY_DEFAULT = 'By default, all that the customer is still charged.';

export class ReversalRequest extends DecisionRequest {
  @IntegerField(1, MAX_ORDER_FEN, {
    optional: true,
    description: `For an order that was paid through WeChat. ${BY_DEFAULT}`,
  })
  amountFen?: number;

  @IntegerField(1, MAX_COINS_PER_COMMAND, {
    optional: true,
    description: `For an order that was paid from a wallet. ${BY_DEFAULT}`,
    example: null,
  })
  coins?: number;
}

export class ChargeReply {
  @ApiProperty({ type: 'integer' })
  readonly amountFen: number;

  @ApiProperty({ type: 'integer', description: '0 unless it was paid from a wallet.' })
  readonly coins: number;

  constructor({ amountFen, coins }: Charge) {
    this.amountFen = amountFen;
    this.coins = coins;
  }
}

export class ReversalEffectReply {
  @ApiProperty({ description: 'What the customer is charged.' })
  readonly before: ChargeReply;

  @ApiProperty()
  readonly after: ChargeReply;

  @ApiProperty({ type: 'integer', description: 'Through WeChat, or the value of the coins.' })
  readonly refundFen: number;

  constructor({ before, after }: ReversalEffect) {
    this.before = new ChargeReply(present(before));
    this.after = new ChargeReply(present(after));
    this.refundFen = this.before.amountFen - this.after.amountFen;
  }
}

export class ReversalReply extends ReversalEffectReply {
  @ApiProperty()
  readonly reversalNo: string;

  @ApiProperty()
  readonly at: Date;

  @ApiProperty()
  readonly staffId: string;

  @ApiProperty()
  readonly staffName: string;

  @ApiProperty()
  readonly reason: string;

  @ApiProperty()
  readonly evidence: string;

  constructor(reversal: Reversal) {
    super(present(reversal.effect));
    const grounds = present(reversal.grounds);
    this.reversalNo = reversal.reversalNo;
    this.at = toDate(reversal.at);
    this.staffId = grounds.staffId;
    this.staffName = grounds.staffName;
    this.reason = grounds.reason;
    this.evidence = grounds.evidence;
  }
}
