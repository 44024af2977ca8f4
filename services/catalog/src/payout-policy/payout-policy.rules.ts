import {
  type Fields,
  MAX_PAYOUT_WAIT_SECONDS,
  MAX_RECEIPT_LIMIT_SECONDS,
  OnFailure,
  type PayoutPolicy,
  Refusal,
} from '#libs/contracts';

export function checkPolicy(policy: Fields<PayoutPolicy>): Refusal | undefined {
  const { waitSeconds, receiptLimitSeconds, onFailure } = policy;
  if (waitSeconds < 1 || waitSeconds > MAX_PAYOUT_WAIT_SECONDS) {
    return invalid(`waitSeconds must be from 1 to ${MAX_PAYOUT_WAIT_SECONDS}.`);
  }
  if (receiptLimitSeconds < 1 || receiptLimitSeconds > MAX_RECEIPT_LIMIT_SECONDS) {
    return invalid(`receiptLimitSeconds must be from 1 to ${MAX_RECEIPT_LIMIT_SECONDS}.`);
  }
  if (onFailure !== OnFailure.REFUND && onFailure !== OnFailure.REVIEW) {
    return invalid('onFailure must be refund or review.');
  }
  return undefined;
}

function invalid(message: string): Refusal {
  return Refusal.invalid('invalid_policy', message);
}
