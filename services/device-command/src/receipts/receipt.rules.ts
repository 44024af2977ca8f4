import type { BoardState } from '../boards/board.rules.js';
import type { CommandFacts } from '../commands/command.rules.js';

const CODES = ['ok', 'empty', 'jam', 'fault', 'cancelled', 'unknown'];

/** As the board sent it. A field that was missing or unreadable is null. */
export interface Receipt {
  readonly t: 'receipt';
  readonly id: string;
  readonly imei: string | null;
  readonly code: string | null;
  readonly n: number | null;
}

export interface Arrival {
  /** The IMEI in the topic, which the broker vouches for. */
  readonly sender: string;
  readonly receivedAt: Date;
}

/** It answers the command but proves nothing, so a person decides. */
export type Doubt = 'unknown_outcome' | 'illegal' | 'late';

/** It closes no order, but a person should see it. */
export type Anomaly = (typeof ANOMALIES)[number];
export const ANOMALIES = [
  'contradiction',
  'wrong_device',
  'unknown_command',
  'never_sent',
] as const;

export type Verdict =
  | { kind: 'accepted'; delivered: number; stoppage?: BoardState }
  | { kind: 'repeat' }
  | { kind: Doubt }
  | { kind: Anomaly };

export const VERDICTS: readonly Verdict['kind'][] = [
  'accepted',
  'repeat',
  'unknown_outcome',
  'illegal',
  'late',
  ...ANOMALIES,
];

export function isAnomaly({ kind }: Verdict): boolean {
  return ANOMALIES.some((anomaly) => anomaly === kind);
}

export function judgeReceipt(
  command: CommandFacts | null,
  receipt: Receipt,
  { sender, receivedAt }: Arrival,
): Verdict {
  if (receipt.imei !== sender) return { kind: 'wrong_device' };
  if (command === null) return { kind: 'unknown_command' };
  if (command.imei !== sender) return { kind: 'wrong_device' };
  if (command.firstSentAt === null) {
    // Only a restore puts an unsent command in review, because it may have been sent since.
    return { kind: command.state === 'manual_review' ? 'late' : 'never_sent' };
  }
  if (command.releasedAt !== null) {
    const isSame = receipt.code === command.answerCode && receipt.n === command.answerCoins;
    return { kind: isSame ? 'repeat' : 'contradiction' };
  }
  const afterMs = receivedAt.getTime() - command.firstSentAt.getTime();
  if (afterMs > command.receiptLimitSeconds * 1_000) return { kind: 'late' };
  return judgeResult(receipt, command.coins);
}

/**
 * What a receipt that proves nothing still rules out. It errs towards more coins and an unfinished
 * payout, since staff may pay out the rest only after a payout that has ended.
 */
export function claimOf({ code, n }: Receipt, asked: number): { atLeast: number; ended: boolean } {
  const count = n ?? (code === 'ok' ? asked : 0);
  return { atLeast: Math.min(count, asked), ended: CODES.some((known) => known === code) };
}

function judgeResult({ code, n }: Receipt, asked: number): Verdict {
  if (code === 'unknown') return { kind: 'unknown_outcome' };
  if (n === null || n > asked) return { kind: 'illegal' };

  switch (code) {
    case 'ok':
      return n === asked ? { kind: 'accepted', delivered: n } : { kind: 'illegal' };
    case 'cancelled':
      return n === 0 ? { kind: 'accepted', delivered: 0 } : { kind: 'illegal' };
    case 'empty':
    case 'jam':
    case 'fault':
      return { kind: 'accepted', delivered: n, stoppage: code };
    default:
      return { kind: 'illegal' };
  }
}

/** Why the board stopped by itself, if a receipt that was accepted says that it did. */
export function stoppageOf(code: string | null): BoardState | undefined {
  return code === 'empty' || code === 'jam' || code === 'fault' ? code : undefined;
}
