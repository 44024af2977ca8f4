import { Problem } from './problem.js';

/** PostgreSQL refuses NUL, and UTF-8 cannot hold half of a surrogate pair. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;

export function checkText(text: string, where: string): void {
  if (UNSTORABLE.test(text)) {
    const detail = `${where} contains a NUL character or half of a surrogate pair.`;
    throw new Problem(400, 'invalid_text', detail);
  }
}
