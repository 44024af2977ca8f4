import { randomBytes } from 'node:crypto';
import { RecordStore } from '../record-store.js';
import { beijingDate } from './formats.js';
import { MiniProgramError } from './mini-program-error.js';

const LIFE_MS = 7_200_000;
const RENEW_EARLY_MS = 300_000;
const GAP_BETWEEN_FORCED_MS = 30_000;
const MAX_FORCED_PER_DAY = 20;

interface Token {
  value: string;
  expiresAtMs: number;
}

interface AppTokens {
  appId: string;
  /** Oldest first. Two overlap during the 5 minutes of a renewal. */
  tokens: Token[];
  forcedAtMs: number[];
}

export class AccessTokens {
  private readonly store: RecordStore<AppTokens>;

  constructor(dir: string) {
    this.store = new RecordStore(dir, ({ appId }) => appId);
  }

  /** The same token again, until it is nearly spent or a refresh is forced. */
  issue(appId: string, force: boolean): Token {
    const nowMs = Date.now();
    const known = this.store.get(appId);
    const live = known?.tokens.filter(({ expiresAtMs }) => expiresAtMs > nowMs) ?? [];
    const forcedToday =
      known?.forcedAtMs.filter((atMs) => beijingDate(atMs) === beijingDate(nowMs)) ?? [];
    const forced = force && forcedToday.every((atMs) => nowMs >= atMs + GAP_BETWEEN_FORCED_MS);
    if (forced && forcedToday.length >= MAX_FORCED_PER_DAY) {
      throw new MiniProgramError(45009, 'reach max api daily quota limit');
    }
    const current = live.at(-1);
    if (current && !forced && current.expiresAtMs - nowMs > RENEW_EARLY_MS) return current;

    const token = { value: randomBytes(96).toString('base64url'), expiresAtMs: nowMs + LIFE_MS };
    this.store.put({
      appId,
      tokens: forced ? [token] : [...live, token],
      forcedAtMs: forced ? [...forcedToday, nowMs] : forcedToday,
    });
    return token;
  }

  /** Undefined unless the token is good. */
  appIdOf(token: string | undefined): string | undefined {
    const isGood = ({ value, expiresAtMs }: Token): boolean =>
      value === token && expiresAtMs > Date.now();
    return this.store.all().find(({ tokens }) => tokens.some(isGood))?.appId;
  }

  expire(appId: string): void {
    const known = this.store.get(appId);
    if (known) this.store.put({ ...known, tokens: [] });
  }
}
