import { ApiProperty } from '@nestjs/swagger';
import { IsIn } from 'class-validator';
import {
  MAX_PAYOUT_WAIT_SECONDS,
  MAX_RECEIPT_LIMIT_SECONDS,
  type NameOf,
  nameOf,
  namesOf,
  OnFailure,
  type PayoutPolicy,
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

export function policyBodyOf(policy: PayoutPolicy): PayoutPolicyBody {
  const { waitSeconds, receiptLimitSeconds } = policy;
  return { waitSeconds, receiptLimitSeconds, onFailure: nameOf(OnFailure, policy.onFailure) };
}
