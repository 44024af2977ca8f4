import { CHOSEN_ID, Refusal } from '#libs/contracts';

export type RecordKind = 'tenant' | 'reseller' | 'share_plan' | 'store' | 'machine';

const MAX_NAME_LENGTH = 100;

export function checkId(id: string, field = 'id'): Refusal | undefined {
  if (CHOSEN_ID.test(id)) return undefined;
  return Refusal.invalid('invalid_id', `${field} must be 1 to 64 letters, digits, "-" or "_".`);
}

export function checkName(name: string): Refusal | undefined {
  if (name.trim() !== '' && name.length <= MAX_NAME_LENGTH && !/\p{Cc}/u.test(name)) {
    return undefined;
  }
  const message = `A name must be one line of 1 to ${MAX_NAME_LENGTH} characters.`;
  return Refusal.invalid('invalid_name', message);
}

export function unknown(what: RecordKind, id: string): Refusal {
  return Refusal.notFound(`${what}_not_found`, `There is no ${what.replace('_', ' ')} "${id}".`);
}

/** It does not say what differs, since the record may be another tenant's. */
export function taken(what: RecordKind, id: string): Refusal {
  return Refusal.conflict(
    `${what}_exists`,
    `The id "${id}" is taken by a ${what.replace('_', ' ')} that differs from this one.`,
  );
}
