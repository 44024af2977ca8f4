export const BOARD_STATES = ['ready', 'empty', 'jam', 'fault'] as const;
export type BoardState = (typeof BOARD_STATES)[number];

/** What a board says about itself. It can never complete an order. */
export type Report =
  | { t: 'hello'; journal: string; model: string | null; fw: string | null }
  | { t: 'status'; journal: string; state: BoardState; out: number | null; cash: number | null }
  | { t: 'offline' };

/** Messages overtake each other, so each fact is kept with the time at which it was received. */
export interface BoardFacts {
  readonly heardAt: Date | null;
  readonly willAt: Date | null;
  readonly silentAt: Date | null;
  readonly journal: string | null;
  readonly journalAt: Date | null;
  readonly model: string | null;
  readonly firmware: string | null;
  readonly helloAt: Date | null;
  readonly state: BoardState | null;
  readonly stateAt: Date | null;
  readonly coinsOut: number | null;
  readonly coinsIn: number | null;
}

export function afterReport(board: BoardFacts, report: Report, at: Date): Partial<BoardFacts> {
  if (report.t === 'offline') return isAfter(at, board.willAt) ? { willAt: at } : {};

  const changes = {
    ...afterSignOfLife(board, at),
    ...(isAfter(at, board.journalAt) && { journal: report.journal, journalAt: at }),
  };
  if (report.t === 'hello') {
    if (!isAfter(at, board.helloAt)) return changes;
    return { ...changes, model: report.model, firmware: report.fw, helloAt: at };
  }
  if (!isAfter(at, board.stateAt)) return changes;
  const { state, out, cash } = report;
  return { ...changes, state, stateAt: at, coinsOut: out, coinsIn: cash };
}

export function afterSignOfLife(board: BoardFacts, at: Date): Partial<BoardFacts> {
  return isAfter(at, board.heardAt) ? { heardAt: at } : {};
}

/** A payout that stopped early stops sales until the next status, in case its own was lost. */
export function afterStoppage(board: BoardFacts, state: BoardState, at: Date): Partial<BoardFacts> {
  return isAfter(at, board.stateAt) ? { state, stateAt: at } : {};
}

/** A board whose journal is unknown counts as offline, since no command can be addressed to it. */
export function isOnline(board: BoardFacts, now: Date, silenceMs: number): boolean {
  const { heardAt, willAt, journal } = board;
  if (heardAt === null || journal === null) return false;
  return isAfter(heardAt, willAt) && isWithin(silenceMs, heardAt, now);
}

/** What the broker says of a board that seems to be offline. */
export interface Probe {
  readonly subscribed: boolean;
  readonly sentAt: Date;
  readonly listeningSince: Date;
}

/**
 * A live subscription outweighs a will, which may be an older connection's. It does not outweigh
 * silence, since a modem can stay connected for firmware that has hung, unless the platform has not
 * been listening long enough to call it silence.
 */
export function isSignOfLife(board: BoardFacts, probe: Probe, silenceMs: number): boolean {
  const { subscribed, sentAt, listeningSince } = probe;
  if (!subscribed || board.heardAt === null) return false;
  return isWithin(silenceMs, board.heardAt, sentAt) || isWithin(silenceMs, listeningSince, sentAt);
}

function isAfter(time: Date, other: Date | null): boolean {
  return other === null || time > other;
}

function isWithin(limitMs: number, from: Date, to: Date): boolean {
  return to.getTime() - from.getTime() < limitMs;
}
