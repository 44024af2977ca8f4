import type { Evidence, FulfilmentState, NameOf, OutputState } from '#libs/contracts';
import type { TimelineStep } from '../timeline.rules.js';

export interface OrderFacts {
  readonly goods: 'print' | 'coins' | 'top_up';
  readonly fromWallet: boolean;
  readonly fulfilment: NameOf<typeof FulfilmentState>;
  readonly paidAt: Date | null;
  readonly finishedAt: Date | null;
  readonly outputRequested: boolean;
  /** From a backup, so that what is not recorded may have happened all the same. */
  readonly restored: boolean;
  readonly round: number;
  readonly ordered: number;
  readonly delivered: number;
  readonly carried: number;
  readonly reported: number;
  readonly evidence: NameOf<typeof Evidence> | null;
  /** When a person last decided it. */
  readonly decidedAt: Date | null;
  readonly chargedFen: number;
  readonly refundOwedFen: number;
  /** How many it has asked for. That of a second payment is not the order's. */
  readonly refunds: number;
}

export interface RoundFacts {
  readonly round: number;
  readonly state: NameOf<typeof OutputState>;
  /** Present once it is finished. */
  readonly delivered?: number;
}

export type Steps = readonly Pick<TimelineStep, 'step' | 'at'>[];

/** What each service says, with steps oldest first. Null if it did not answer. */
export interface Facts {
  readonly order: OrderFacts;
  readonly payment: { readonly steps: Steps } | null;
  readonly output: { readonly steps: Steps; readonly rounds: readonly RoundFacts[] } | null;
  readonly settlement: { readonly steps: Steps; readonly bookedFen: number } | null;
}

export function countOf(steps: Steps, name: string): number {
  return steps.filter(({ step }) => step === name).length;
}

export function lastOf(steps: Steps, ...names: string[]): Date | undefined {
  return steps.findLast(({ step }) => names.includes(step))?.at;
}
