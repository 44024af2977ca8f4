import { randomBytes, randomInt } from 'node:crypto';

const BEIJING_OFFSET_MS = 8 * 3_600_000;

/** As in `2026-12-25T13:29:35+08:00`. */
export function beijingTime(epochMs: number): string {
  return `${new Date(epochMs + BEIJING_OFFSET_MS).toISOString().slice(0, 19)}+08:00`;
}

export function beijingDate(epochMs: number): string {
  return beijingTime(epochMs).slice(0, 10);
}

export function randomDigits(length: number): string {
  return Array.from({ length }, () => randomInt(10)).join('');
}

export function randomHex(length: number): string {
  return randomBytes(length).toString('hex').slice(0, length);
}
