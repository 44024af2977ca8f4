import { ApiProperty } from '@nestjs/swagger';
import { IsIn } from 'class-validator';
import {
  MAX_PAYOUT_WAIT_SECONDS,
  MAX_PRINT_ATTEMPTS,
  MAX_PRINT_WAIT_SECONDS,
  MAX_RECEIPT_LIMIT_SECONDS,
  type NameOf,
  nameOf,
  namesOf,
  OnFailure,
  type PayoutPolicy,
  type PrintPolicy,
} from '#libs/contracts';
import { IntegerField } from '#libs/http';

export class PayoutPolicyBody {
  @IntegerField(1, MAX_PAYOUT_WAIT_SECONDS, {
    description: 'How long a command waits for its board, or for its turn, before it is refunded.',
    example: 120,
  })
  waitSeconds!: number;

  @IntegerField(1, MAX_RECEIPT_LIMIT_SECONDS, {
    description: 'A receipt that comes this long after its command is only evidence for a person.',
    example: 86_400,
  })
  receiptLimitSeconds!: number;

  @ApiProperty({
    enum: namesOf(OnFailure),
    description: 'What follows when a board reports a fault and that no coin came out.',
  })
  @IsIn(namesOf(OnFailure))
  onFailure!: NameOf<typeof OnFailure>;
}

export class PrintPolicyBody {
  @IntegerField(1, MAX_PRINT_WAIT_SECONDS, {
    description: 'A job that is not on its way to the printer this long after payment is refunded.',
    example: 900,
  })
  waitSeconds!: number;

  @IntegerField(1, MAX_PRINT_ATTEMPTS, {
    description: 'So is one that an agent has taken this often without sending it.',
    example: 3,
  })
  maxAttempts!: number;

  @IntegerField(1, MAX_PRINT_WAIT_SECONDS, {
    description:
      'How long a printer must be offline after payment before a customer may move a job.',
    example: 120,
  })
  reassignAfterSeconds!: number;
}

export function printBodyOf(policy: PrintPolicy): PrintPolicyBody {
  const { waitSeconds, maxAttempts, reassignAfterSeconds } = policy;
  return { waitSeconds, maxAttempts, reassignAfterSeconds };
}

export function payoutBodyOf(policy: PayoutPolicy): PayoutPolicyBody {
  const { waitSeconds, receiptLimitSeconds } = policy;
  return { waitSeconds, receiptLimitSeconds, onFailure: nameOf(OnFailure, policy.onFailure) };
}
