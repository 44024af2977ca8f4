import { ApiProperty } from '@nestjs/swagger';
import {
  type Decision,
  type Effect,
  FulfilmentState,
  nameOf,
  namesOf,
  PaymentState,
  present,
  StaffAction,
  type Standing,
  toDate,
} from '#libs/contracts';
import { IntegerField } from '#libs/http';
import { DecisionRequest } from '../high-risk/high-risk.dto.js';

/** Far above any order. The order's own quantity is the real limit. */
const MAX_COUNT = 1_000_000;
const HAS_HAD = 'How many coins or sides the customer has had, in all rounds together.';

export class CompleteRequest extends DecisionRequest {
  @IntegerField(1, MAX_COUNT, {
    optional: true,
    description: `${HAS_HAD} By default, all that were ordered.`,
  })
  delivered?: number;
}

export class RetryRequest extends DecisionRequest {
  @IntegerField(0, MAX_COUNT, { description: HAS_HAD })
  delivered!: number;
}

class StandingReply {
  @ApiProperty({ enum: namesOf(PaymentState) })
  readonly payment: string;

  @ApiProperty({ enum: namesOf(FulfilmentState) })
  readonly fulfilment: string;

  @ApiProperty({ type: 'integer' })
  readonly round: number;

  @ApiProperty({ type: 'integer' })
  readonly delivered: number;

  constructor({ payment, fulfilment, round, delivered }: Standing) {
    this.payment = nameOf(PaymentState, payment);
    this.fulfilment = nameOf(FulfilmentState, fulfilment);
    this.round = round;
    this.delivered = delivered;
  }
}

class Transition {
  @ApiProperty()
  readonly before: StandingReply;

  @ApiProperty()
  readonly after: StandingReply;

  constructor({ before, after }: Pick<Effect, 'before' | 'after'>) {
    this.before = new StandingReply(present(before));
    this.after = new StandingReply(present(after));
  }
}

export class EffectReply extends Transition {
  @ApiProperty({ type: 'integer' })
  readonly refundFen: number;

  @ApiProperty({ type: 'integer', description: 'As on the order.' })
  readonly lossFen: number;

  constructor(effect: Effect) {
    super(effect);
    this.refundFen = effect.refundFen;
    this.lossFen = effect.lossFen;
  }
}

export class DecisionReply extends Transition {
  @ApiProperty({ enum: namesOf(StaffAction) })
  readonly action: string;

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

  constructor(decision: Decision) {
    super(decision);
    const grounds = present(decision.grounds);
    this.action = nameOf(StaffAction, decision.action);
    this.at = toDate(decision.at);
    this.staffId = grounds.staffId;
    this.staffName = grounds.staffName;
    this.reason = grounds.reason;
    this.evidence = grounds.evidence;
  }
}
