import {
  type Fields,
  MAX_PAYOUT_WAIT_SECONDS,
  MAX_PRINT_ATTEMPTS,
  MAX_PRINT_WAIT_SECONDS,
  MAX_RECEIPT_LIMIT_SECONDS,
  OnFailure,
  type PayoutPolicy,
  type PrintPolicy,
  Refusal,
} from '#libs/contracts';

export function checkPayoutPolicy(policy: Fields<PayoutPolicy>): Refusal | undefined {
  if (policy.onFailure !== OnFailure.REFUND && policy.onFailure !== OnFailure.REVIEW) {
    return invalid('onFailure must be refund or review.');
  }
  return (
    checkRange(policy, 'waitSeconds', MAX_PAYOUT_WAIT_SECONDS) ??
    checkRange(policy, 'receiptLimitSeconds', MAX_RECEIPT_LIMIT_SECONDS)
  );
}

/** A `reassignAfterSeconds` beyond `waitSeconds` is allowed: it is how a tenant forbids moves. */
export function checkPrintPolicy(policy: Fields<PrintPolicy>): Refusal | undefined {
  return (
    checkRange(policy, 'waitSeconds', MAX_PRINT_WAIT_SECONDS) ??
    checkRange(policy, 'maxAttempts', MAX_PRINT_ATTEMPTS) ??
    checkRange(policy, 'reassignAfterSeconds', MAX_PRINT_WAIT_SECONDS)
  );
}

function checkRange<Field extends string>(
  policy: Record<NoInfer<Field>, number>,
  field: Field,
  max: number,
): Refusal | undefined {
  if (policy[field] >= 1 && policy[field] <= max) return undefined;
  return invalid(`${field} must be from 1 to ${max}.`);
}

function invalid(message: string): Refusal {
  return Refusal.invalid('invalid_policy', message);
}
