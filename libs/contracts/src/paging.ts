import { Refusal } from './refusal.js';

const MAX_PAGE = 500;

export function checkLimit(limit: number): Refusal | undefined {
  if (limit >= 1 && limit <= MAX_PAGE) return undefined;
  return Refusal.invalid('invalid_page', `The limit must be from 1 to ${MAX_PAGE}.`);
}
