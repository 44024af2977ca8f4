import { Refusal } from '#libs/contracts';

const ID = /^[\w-]{1,64}$/;
const MAX_NAME_LENGTH = 100;

export function checkId(id: string, field = 'id'): Refusal | undefined {
  if (ID.test(id)) return undefined;
  return Refusal.invalid('invalid_id', `${field} must be 1 to 64 letters, digits, "-" or "_".`);
}

export function checkName(name: string): Refusal | undefined {
  if (name.trim() !== '' && name.length <= MAX_NAME_LENGTH && !/\p{Cc}/u.test(name)) {
    return undefined;
  }
  const message = `A name must be one line of 1 to ${MAX_NAME_LENGTH} characters.`;
  return Refusal.invalid('invalid_name', message);
}

export function unknown(what: 'tenant' | 'reseller' | 'share_plan' | 'store', id: string): Refusal {
  return Refusal.notFound(`${what}_not_found`, `There is no ${what.replace('_', ' ')} "${id}".`);
}
