import { present } from '#libs/contracts';

export type CommandState =
  /** Waiting for its board or its turn. The only state that proves nothing came out. */
  | 'created'
  /** `dispense` is on its way to the broker, for the first time or again. */
  | 'publishing'
  | 'retrying'
  /** The broker confirmed the last `dispense`, or did not. Either way it may have arrived. */
  | 'published'
  | 'publish_failed'
  /** `cancel` has taken the place of `dispense`. */
  | 'timeout'
  /** Nobody can say what came out. */
  | 'manual_review'
  /** Every coin came out, or provably fewer. */
  | 'acknowledged'
  | 'failed';

export interface CommandFacts {
  readonly id: string;
  readonly imei: string;
  readonly coins: number;
  readonly waitSeconds: number;
  readonly receiptLimitSeconds: number;
  readonly state: CommandState;
  readonly sendBy: Date;
  readonly dueAt: Date | null;
  readonly journal: string | null;
  readonly sends: number;
  readonly firstSentAt: Date | null;
  readonly lastSentAt: Date | null;
  readonly reviewAt: Date | null;
  readonly answerCode: string | null;
  readonly answerCoins: number | null;
  readonly releasedAt: Date | null;
}

export type Instruction =
  | { t: 'dispense'; id: string; n: number; journal: string }
  | { t: 'cancel'; id: string; journal: string };

export interface Timings {
  readonly commandRetryMs: number;
  readonly commandMaxSends: number;
  readonly commandReviewMs: number;
}

export interface Situation {
  readonly now: Date;
  /** The board's journal, if the board is online and no earlier command holds it. */
  readonly freeJournal: string | null;
}

/** The changes are committed before the instruction is sent. */
export type Step =
  | { kind: 'none' }
  | { kind: 'expire' }
  | { kind: 'wait' | 'review'; changes: Partial<CommandFacts> }
  | { kind: 'send'; changes: Partial<CommandFacts>; instruction: Instruction };

export function nextStep(command: CommandFacts, situation: Situation, timings: Timings): Step {
  const { now, freeJournal } = situation;
  if (command.releasedAt !== null || command.dueAt === null || command.dueAt > now) {
    return { kind: 'none' };
  }
  const retryAt = after(now, timings.commandRetryMs);

  switch (command.state) {
    case 'created': {
      if (now >= command.sendBy) return { kind: 'expire' };
      if (freeJournal === null) {
        return { kind: 'wait', changes: { dueAt: earlier(retryAt, command.sendBy) } };
      }
      const first = { state: 'publishing', journal: freeJournal, firstSentAt: now } as const;
      return dispense(command, { ...first, lastSentAt: now, dueAt: retryAt });
    }
    case 'publishing':
    case 'retrying':
    case 'published':
    case 'publish_failed': {
      // After an outage of ours there may be sends left, but the customer has gone.
      const isFresh = now < after(command.firstSentAt ?? now, command.waitSeconds * 1_000);
      if (isFresh && command.sends < timings.commandMaxSends) {
        return dispense(command, { state: 'retrying', lastSentAt: now, dueAt: retryAt });
      }
      const reviewAt = after(now, timings.commandReviewMs);
      const dueAt = earlier(retryAt, reviewAt);
      return cancel(command, { state: 'timeout', reviewAt, lastSentAt: now, dueAt });
    }
    case 'timeout': {
      const reviewAt = command.reviewAt ?? now;
      if (now >= reviewAt) {
        return { kind: 'review', changes: { state: 'manual_review', dueAt: retryAt } };
      }
      return cancel(command, { lastSentAt: now, dueAt: earlier(retryAt, reviewAt) });
    }
    // Due again only when the board is heard from.
    case 'manual_review':
      return cancel(command, { lastSentAt: now, dueAt: null });
    case 'acknowledged':
    case 'failed':
      return { kind: 'none' };
  }
}

export type Withdrawal =
  { kind: 'unsent' } | { kind: 'sent'; changes: Partial<CommandFacts> } | { kind: 'none' };

/** What a request to cancel does. Once `dispense` may have gone out, only the board can say. */
export function withdraw({ state }: CommandFacts, now: Date, timings: Timings): Withdrawal {
  switch (state) {
    case 'created':
      return { kind: 'unsent' };
    case 'publishing':
    case 'retrying':
    case 'published':
    case 'publish_failed': {
      const reviewAt = after(now, timings.commandReviewMs);
      return { kind: 'sent', changes: { state: 'timeout', reviewAt, dueAt: now } };
    }
    case 'timeout':
    case 'manual_review':
    case 'acknowledged':
    case 'failed':
      return { kind: 'none' };
  }
}

function dispense(command: CommandFacts, changes: Partial<CommandFacts>): Step {
  const { id, coins, sends } = command;
  const journal = present(command.journal ?? changes.journal);
  const instruction = { t: 'dispense', id, n: coins, journal } as const;
  return { kind: 'send', changes: { ...changes, sends: sends + 1 }, instruction };
}

function cancel({ id, journal }: CommandFacts, changes: Partial<CommandFacts>): Step {
  const instruction = { t: 'cancel', id, journal: present(journal) } as const;
  return { kind: 'send', changes, instruction };
}

function after(time: Date, durationMs: number): Date {
  return new Date(time.getTime() + durationMs);
}

function earlier(a: Date, b: Date): Date {
  return a < b ? a : b;
}
