import { Refusal } from '#libs/contracts';

/** A stored confirmation, compared with the request in hand and the database's clock. */
export interface Standing {
  readonly matches: boolean;
  readonly used: boolean;
  readonly expired: boolean;
}

const START_AGAIN = 'Send the request without it to get a new one.';

export function judgeConfirmation(standing: Standing | undefined): Refusal | undefined {
  if (!standing) {
    const message = `This confirmation was not issued to you. ${START_AGAIN}`;
    return Refusal.invalid('confirmation_invalid', message);
  }
  if (!standing.matches) {
    const message = `This confirmation is for another action, target, body or effect. ${START_AGAIN}`;
    return Refusal.conflict('confirmation_mismatch', message);
  }
  // Before expiry: whoever repeats a request must not be told to start again if it has run.
  if (standing.used) {
    const message = 'This confirmation has been used. The audit log says what came of it.';
    return Refusal.conflict('confirmation_used', message);
  }
  if (standing.expired) {
    return Refusal.conflict(
      'confirmation_expired',
      `This confirmation has expired. ${START_AGAIN}`,
    );
  }
  return undefined;
}

/** The same text for the same value, whatever the order of its keys. */
export function canonicalJson(value: object): string {
  return JSON.stringify(value, (_key, member: unknown) =>
    typeof member === 'object' && member !== null && !Array.isArray(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );
}
