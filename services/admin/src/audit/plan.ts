import type { Refusal } from '#libs/contracts';
import type { Change, Target } from './audit.queries.js';

/** A change that has been checked, and that another service will make. */
export interface Plan<Reply> {
  readonly target: Target;
  /**
   * Shown before a high-risk action is confirmed. The confirmation holds for this effect only.
   * The audit log keeps it, so it must hold no secret.
   */
  readonly effect?: object;
  /** For the audit log, where an `@Audited` change rests on a record and not on a person's words. */
  readonly grounds?: { readonly reason: string; readonly evidence: string };
  /** Asks the owner. It runs at most once for each entry in the audit log. */
  perform(): Promise<(Change & { readonly reply: Reply }) | Refusal>;
}

/** Fits only a method that returns a plan, so one that acts at once does not compile. */
export type PlanDecorator = <Method extends (...parameters: never[]) => Promise<Plan<object>>>(
  target: object,
  key: string,
  descriptor: TypedPropertyDescriptor<Method>,
) => void;

/** For a request that may be a repeat, which finds the record as it would leave it. */
export function creation(record: object, { created }: { created: boolean }): Change {
  return { before: created ? {} : record, after: record };
}
