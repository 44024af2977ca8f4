import { ApiProperty } from '@nestjs/swagger';
import {
  type Doubt,
  DoubtCause,
  nameOf,
  namesOf,
  StaffAction,
  STATEFUL_SERVICES,
  toDate,
} from '#libs/contracts';
import { OrderReply } from '#libs/http';
import { StaffCaseReply } from '../cases/cases.dto.js';
import { DecisionReply } from './decisions.dto.js';
import { ANSWERS, BASES } from './questions/finding.rules.js';
import { ChargeReply, ReversalReply } from './reversals.dto.js';

export class StepReply {
  @ApiProperty()
  at!: Date;

  @ApiProperty({ enum: STATEFUL_SERVICES })
  service!: string;

  @ApiProperty({ description: 'Stable: branch on this.', example: 'earnings_booked' })
  step!: string;

  @ApiProperty({ description: "For people. Empty if it is not for the caller's role." })
  detail!: string;
}

class EarningReply {
  @ApiProperty({ description: 'The id of a reseller, or "operator".' })
  beneficiary!: string;

  @ApiProperty({ description: 'As it was when the order was placed.' })
  name!: string;

  @ApiProperty({ type: 'integer', description: 'Net of reversals, and before channel fees.' })
  amountFen!: number;

  @ApiProperty({ type: 'integer', description: 'What refunds have taken back.' })
  reversedFen!: number;
}

class FindingReply {
  @ApiProperty({ enum: ANSWERS })
  answer!: string;

  @ApiProperty({ enum: BASES, description: 'What the answer rests on.' })
  basis!: string;

  @ApiProperty({ type: Date, nullable: true, description: 'When that happened.' })
  at!: Date | null;
}

class QuestionsReply {
  @ApiProperty({ description: 'Was it paid?' })
  paid!: FindingReply;

  @ApiProperty({ description: 'Was it sent to the device?' })
  sent!: FindingReply;

  @ApiProperty({ description: 'Did the device act, by its own word?' })
  acted!: FindingReply;

  @ApiProperty({ description: 'Is every fen booked as earnings, or back with the customer?' })
  settled!: FindingReply;
}

export class DoubtReply {
  @ApiProperty({ enum: namesOf(DoubtCause) })
  readonly cause: string;

  @ApiProperty({ description: 'For people.' })
  readonly reason: string;

  @ApiProperty({ description: 'When it went to review.' })
  readonly since: Date;

  @ApiProperty({ type: 'integer', description: 'What staff counted when they opened this round.' })
  readonly carried: number;

  @ApiProperty({
    type: 'integer',
    description: 'That, and the most that the machine has claimed for this round.',
  })
  readonly reported: number;

  @ApiProperty({ description: 'The machine has said that nothing more can come out.' })
  readonly machineStopped: boolean;

  constructor(doubt: Doubt) {
    this.cause = nameOf(DoubtCause, doubt.cause);
    this.reason = doubt.reason;
    this.since = toDate(doubt.since);
    this.carried = doubt.carried;
    this.reported = doubt.reported;
    this.machineStopped = doubt.machineStopped;
  }
}

export class StaffOrderReply extends OrderReply {
  @ApiProperty()
  tenantId!: string;

  @ApiProperty()
  storeId!: string;

  @ApiProperty()
  machineId!: string;

  @ApiProperty({ description: "A board's IMEI or a printer's id." })
  deviceId!: string;

  @ApiProperty({ type: String, nullable: true, description: "WeChat's number for the payment." })
  transactionId!: string | null;

  @ApiProperty({ type: Date, nullable: true })
  paidAt!: Date | null;

  @ApiProperty({ type: Date, nullable: true })
  finishedAt!: Date | null;

  @ApiProperty()
  questions!: QuestionsReply;

  @ApiProperty({ type: DoubtReply, nullable: true, description: 'Why it is in review.' })
  doubt!: DoubtReply | null;

  @ApiProperty({ type: 'integer', description: 'Each retry by staff starts a new one.' })
  round!: number;

  @ApiProperty({
    type: 'integer',
    description: 'The value of what the machine says came out, beyond what was charged for.',
  })
  lossFen!: number;

  @ApiProperty({
    enum: namesOf(StaffAction),
    isArray: true,
    description: 'What the caller may do now.',
  })
  actions!: string[];

  @ApiProperty({ type: [DecisionReply], description: 'Oldest first.' })
  decisions!: DecisionReply[];

  @ApiProperty({
    type: ChargeReply,
    nullable: true,
    description:
      'The most that refund-delivered would give back. Null if it would refuse the caller.',
  })
  refundable!: ChargeReply | null;

  @ApiProperty({ type: [ReversalReply], description: 'Oldest first.' })
  reversals!: ReversalReply[];

  @ApiProperty({ type: [StaffCaseReply], description: 'Oldest first. The last is `case`.' })
  cases!: StaffCaseReply[];

  @ApiProperty({ type: [StepReply], description: 'Oldest first.' })
  timeline!: StepReply[];

  @ApiProperty({
    type: [EarningReply],
    nullable: true,
    description:
      "Empty until the order is settled. Null for a clerk, or if settlement did not answer. A reseller sees its subtree's.",
  })
  earnings!: EarningReply[] | null;

  @ApiProperty({
    enum: STATEFUL_SERVICES,
    isArray: true,
    description: 'Services that did not answer, and whose part may be missing.',
  })
  unavailable!: string[];
}
