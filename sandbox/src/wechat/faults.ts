import * as z from 'zod';
import { SandboxProblem } from '../problem.js';

const MAX_FAULTS = 1000;
const MAX_TIMES = 1_000_000;
export const MAX_DELAY_MS = 60_000;

const SIGNED = [
  'prepay',
  'query',
  'close',
  'refund',
  'refund_query',
  'certificates',
  'bill',
] as const;
const MINI_PROGRAM = ['login', 'token', 'trade_managed', 'shipping'] as const;
const NOTIFICATIONS = ['payment_notification', 'refund_notification'] as const;

const Operation = z.enum([...SIGNED, 'bill_download', ...MINI_PROGRAM, ...NOTIFICATIONS]);
export type Operation = z.infer<typeof Operation>;

export const isMiniProgram = (on: Operation): boolean => MINI_PROGRAM.some((one) => one === on);
const isNotification = (on: Operation): boolean => NOTIFICATIONS.some((one) => one === on);

export const Fault = z
  .strictObject({
    on: Operation,
    effect: z.enum(['lose', 'lose_request', 'repeat', 'delay', 'corrupt', 'probe', 'error']),
    match: z.string().min(1).max(64).optional(),
    times: z.int().min(1).max(MAX_TIMES).default(1),
    delayMs: z.int().min(0).max(MAX_DELAY_MS).optional(),
    status: z.int().min(200).max(599).optional(),
    /** On a mini-program route, the `errcode`. */
    code: z.union([z.string().min(1).max(64), z.int()]).optional(),
  })
  // A fault that could not do what it says would let a test pass for the wrong reason.
  .superRefine(({ on, effect, delayMs, status, code }, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [field], message });
    if ((effect === 'delay') !== (delayMs !== undefined)) {
      refuse('delayMs', 'goes with the effect delay, which needs it');
    }
    if (effect !== 'error' && (status ?? code) !== undefined) {
      refuse('effect', 'must be error when there is a status or code');
    }
    if (effect === 'error' && isNotification(on)) refuse('effect', 'a notification has no error');
    if (effect === 'probe' && (isMiniProgram(on) || on === 'bill_download')) {
      refuse('effect', `a reply to ${on} has no signature to replace with a probe`);
    }
    if (isMiniProgram(on) && !Number.isInteger(Number(code ?? 0))) {
      refuse('code', 'must be a number on a mini-program route');
    }
  });
export type Fault = z.output<typeof Fault>;
export type FaultOrder = z.input<typeof Fault>;

/** The faults that are still to happen, oldest first. A restart forgets them. */
export class Faults {
  private waiting: Fault[] = [];

  add(fault: Fault): void {
    if (this.waiting.length >= MAX_FAULTS) {
      throw new SandboxProblem(409, 'too_many_faults', `${MAX_FAULTS} faults are already waiting`);
    }
    this.waiting.push(fault);
  }

  left(): Fault[] {
    return this.waiting;
  }

  clear(): void {
    this.waiting = [];
  }

  /** Uses up one turn of the oldest fault that applies. */
  take(on: Operation, subjects: string[]): Fault | undefined {
    const fault = this.waiting.find(
      (one) => one.on === on && (one.match === undefined || subjects.includes(one.match)),
    );
    if (fault && --fault.times === 0) this.waiting = this.waiting.filter((one) => one !== fault);
    return fault;
  }
}
