import { AGENT_REVOKED, Refusal } from '#libs/contracts';

/** No letters or digits that are read for one another. Twelve of them make 58 bits. */
export const CODE_ALPHABET = '23456789ABCDEFGHJKMNPQRSTVWXYZ';
export const CODE_LENGTH = 12;

export const NO_SUCH_CODE = Refusal.unauthenticated(
  'invalid_code',
  'This is no enrolment code, or a newer one has replaced it. Check the typing, or ask for another.',
);

export interface Keys {
  readonly userKey: string;
  readonly tokenSha256: string;
}

export interface Invitation {
  readonly codeExpiresAt: Date;
  readonly userKey: string | null;
  readonly tokenSha256: string | null;
  readonly revokedAt: Date | null;
}

/** In groups of four, for reading aloud. */
export function displayCode(code: string): string {
  return code.replaceAll(/(.{4})(?=.)/g, '$1-');
}

/** People type it in either case, spacing and width, or paste it with invisible characters. */
export function normalCode(typed: string): string {
  return typed
    .normalize('NFKC')
    .toUpperCase()
    .replaceAll(/[\s\p{Pd}\p{Cf}]/gu, '');
}

export function judgeEnrolment(
  invitation: Invitation,
  keys: Keys,
  now: Date,
): Refusal | 'enrol' | 'repeat' {
  if (invitation.revokedAt) return AGENT_REVOKED;
  if (invitation.userKey !== null) {
    const same = invitation.userKey === keys.userKey && invitation.tokenSha256 === keys.tokenSha256;
    if (same) return 'repeat';
    const message = 'This code has been used. If that was not you, have staff revoke the agent.';
    return Refusal.conflict('code_used', message);
  }
  if (invitation.codeExpiresAt <= now) {
    return Refusal.conflict('code_expired', 'This code has expired. Ask for another.');
  }
  return 'enrol';
}
