import { CHOSEN_ID } from '#libs/contracts';

export function isId(text: string): boolean {
  return CHOSEN_ID.test(text);
}

/** Text from a store, made fit for a timeline or an alert: one short line. */
export function asPhrase(text: string, maxLength = 200): string {
  return Array.from(text.replaceAll(/\p{Cc}+/gu, ' ').trim())
    .slice(0, maxLength)
    .join('');
}
