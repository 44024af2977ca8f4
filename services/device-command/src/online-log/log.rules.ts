import type { BoardLogCause, BoardLogKind, NameOf } from '#libs/contracts';
import type { BoardFacts, BoardState, Report } from '../boards/board.rules.js';

/** Anything from which the platform learns how a board is. */
export type News =
  | Report
  | { t: 'receipt' | 'probe' | 'silence' | 'login_changed' }
  /** An accepted receipt of a payout that stopped early. */
  | { t: 'stoppage'; state: BoardState };

/** One thing that held for a board at one time. The log keeps those that are changes. */
export interface Entry {
  readonly at: Date;
  readonly kind: NameOf<typeof BoardLogKind>;
  readonly value: string;
  readonly cause: NameOf<typeof BoardLogCause> | null;
  readonly coinsOut: number | null;
  readonly coinsIn: number | null;
}

/** The logged values of one kind on either side of a time. */
export interface Neighbours {
  readonly before: string | null;
  readonly after: string | null;
}

const NEVER = new Date(0);

/** Here and below, `board` is as it was before the news. */
export function sightingsIn(news: News, at: Date, board: BoardFacts): Entry[] {
  const counters =
    news.t === 'status' ? { coinsOut: news.out, coinsIn: news.cash } : countersAt(at, board);
  const seen = (kind: Entry['kind'], value: string, cause: Entry['cause']): Entry => {
    return { at, kind, value, cause, ...counters };
  };

  switch (news.t) {
    case 'hello':
      return [seen('presence', 'online', 'hello'), seen('journal', news.journal, 'hello')];
    case 'status':
      return [
        seen('presence', 'online', 'status'),
        seen('journal', news.journal, 'status'),
        seen('state', news.state, 'status'),
      ];
    case 'receipt':
    case 'probe':
      return [seen('presence', 'online', news.t)];
    case 'stoppage':
      return [seen('state', news.state, 'receipt')];
    case 'offline':
      return [seen('presence', 'offline', 'will')];
    case 'silence':
    case 'login_changed':
      return [seen('presence', 'offline', news.t)];
  }
}

/** The newest sighting of a kind, whether or not it was a change. */
export function latestOf(kind: Entry['kind'], board: BoardFacts): Entry | undefined {
  const latest = (value: string | null, at: Date | null): Entry | undefined =>
    value === null || at === null
      ? undefined
      : { at, kind, value, cause: null, ...countersAt(at, board) };

  switch (kind) {
    case 'journal':
      return latest(board.journal, board.journalAt);
    case 'state':
      return latest(board.state, board.stateAt);
    case 'presence': {
      const goneAt = later(board.willAt ?? NEVER, board.silentAt ?? NEVER);
      const heardAt = board.heardAt ?? NEVER;
      return heardAt > goneAt ? latest('online', heardAt) : latest('offline', goneAt);
    }
  }
}

/**
 * For a sighting that is the newest of its kind. A count that moved while the board was away or
 * stopped is a change too: it may be all that shows what an unanswered command paid out.
 */
export function isChange(seen: Entry, board: BoardFacts): boolean {
  if (seen.value !== latestOf(seen.kind, board)?.value) return true;
  if (seen.kind !== 'state' || seen.coinsOut === board.coinsOut) return false;
  const isFirstSinceHello = (board.helloAt ?? NEVER) > (board.stateAt ?? NEVER);
  return isFirstSinceHello || seen.value !== 'ready';
}

/**
 * For a sighting that a later one has overtaken. If the later one looked like no change when it was
 * handled, it turns out to have been one, and is logged now.
 */
export function lateChanges(seen: Entry, latest: Entry, { before, after }: Neighbours): Entry[] {
  if (seen.value === before || seen.value === (after ?? latest.value)) return [];
  return after === null ? [seen, latest] : [seen];
}

/** When the silence of a board that the log has online began to count, if it has. */
export function silentSince(board: BoardFacts, now: Date, silenceMs: number): Date | undefined {
  const presence = latestOf('presence', board);
  if (presence?.value !== 'online') return undefined;
  const since = new Date(presence.at.getTime() + silenceMs);
  return since <= now ? since : undefined;
}

/** Counts from a later status say nothing about an earlier time. */
function countersAt(at: Date, board: BoardFacts): Pick<Entry, 'coinsOut' | 'coinsIn'> {
  if ((board.stateAt ?? NEVER) > at) return { coinsOut: null, coinsIn: null };
  return { coinsOut: board.coinsOut, coinsIn: board.coinsIn };
}

function later(a: Date, b: Date): Date {
  return a > b ? a : b;
}
