import { randomBytes } from 'node:crypto';
import { channel } from 'node:diagnostics_channel';
import { type Log, logContext, sha256Hex } from '#libs/runtime';
import { fromBaggage, type Ids, idsOf, toBaggage } from './ids.js';

/** Carries each `Activity` of a sale as it ends. It has a subscriber only while tracing is on. */
export const activityEnded = channel('scanvend:activity:end');

/** What an activity hands to the next service, as W3C headers. Believed only within the centre. */
export interface Handover {
  readonly baggage?: string | null;
  readonly traceparent?: string | null;
}

export interface ActivityOptions {
  readonly service: string;
  readonly log: Log;
  /** A route, a subject, or a sweep's work. Never a user's text. */
  readonly name?: string;
  readonly kind: 'request' | 'event' | 'internal';
  /** It may only be looking, so it is not reported unless it commits a step or an event. */
  readonly quiet: boolean;
  readonly from?: Handover;
}

/**
 * One piece of work: a request, a call, an event or a sweep's turn. Every log line within it carries
 * its ids. If it moves an order on, it leaves at least one line, and one span in that order's trace.
 */
export class Activity {
  readonly ids: Ids;
  readonly startedAt = performance.now();
  readonly spanId = activityEnded.hasSubscribers ? randomHex(8) : undefined;
  readonly steps: { name: string; at: number }[] = [];
  /** The error's class. Its message is for the log alone. */
  failure?: string;
  /** The code that a request or a call was refused with. */
  private refusal?: string;
  quiet: boolean;
  /** A timer or a pooled connection that began within it keeps it as their context for good. */
  private hasEnded = false;

  constructor(readonly options: ActivityOptions) {
    this.ids = options.from?.baggage ? fromBaggage(options.from.baggage) : {};
    this.quiet = options.quiet;
  }

  /** For work that no message asked for, such as a sweep's. Without a name, its first step names it. */
  static internal(service: string, log: Log, name?: string): Activity {
    return new Activity({ service, log, name, kind: 'internal', quiet: true });
  }

  static current(): Activity | undefined {
    const store = logContext.getStore();
    return store instanceof Activity && !store.hasEnded ? store : undefined;
  }

  /**
   * It comes from the order number, so a sale stays one trace across WeChat, boards, stores and
   * sweeps, none of which can hand a context on, and no table has to keep one.
   */
  get traceId(): string | undefined {
    const { orderNo } = this.ids;
    return orderNo && this.spanId && sha256Hex(orderNo).slice(0, 32);
  }

  get logFields(): object {
    return this.hasEnded ? {} : { ...this.ids, traceId: this.traceId };
  }

  /** Runs work within the activity, and ends it. */
  async run<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      return await this.enter(work);
    } catch (error) {
      this.fail(error);
      throw error;
    } finally {
      this.end();
    }
  }

  enter<T>(work: () => T): T {
    return logContext.run(this, work);
  }

  /** An activity stays with the first order that it learns of. Returns whether this is about that one. */
  learn(source: object): boolean {
    const ids = idsOf(source);
    if (!this.isAbout(ids.orderNo)) return false;
    Object.assign(this.ids, ids);
    return true;
  }

  /** For a message that it sends. One about another order starts afresh. */
  handOver(orderNo?: string): Handover {
    if (this.quiet || !this.isAbout(orderNo)) return {};
    // Before the order has a number, only the span's id is of use to the callee.
    const traceparent = this.spanId && `00-${this.traceId ?? randomHex(16)}-${this.spanId}-01`;
    return { baggage: toBaggage(this.ids), traceparent };
  }

  /** The name of a timeline step only: its detail may quote a customer, staff or a printer. */
  noteStep(orderNo: string, name: string): void {
    const { service, log } = this.options;
    if (this.learn({ orderNo })) {
      this.steps.push({ name, at: performance.now() });
      this.enter(() => log.info({ step: name }, 'An order took a step'));
      return;
    }
    const other = new Activity({ service, log, kind: 'internal', quiet: false });
    other.noteStep(orderNo, name);
    other.end();
  }

  fail(error: unknown): void {
    this.failure = error instanceof Error ? error.constructor.name : 'Error';
  }

  refuse(code: string): void {
    this.refusal = code;
  }

  get isReported(): boolean {
    return !this.quiet && this.ids.orderNo !== undefined;
  }

  end(): void {
    if (this.isReported) this.report();
    this.hasEnded = true;
  }

  private report(): void {
    const { log, name } = this.options;
    // A step and a failure have a line already.
    if (this.steps.length === 0 && this.failure === undefined) {
      this.enter(() => log.info({ work: name, refusal: this.refusal }, 'Worked on an order'));
    }
    if (this.spanId) activityEnded.publish(this);
  }

  private isAbout(orderNo: string | undefined): boolean {
    return orderNo === undefined || (this.ids.orderNo ?? orderNo) === orderNo;
  }
}

/** Adds ids that the message did not hold, such as the order that a board's receipt turns out to be for. */
export function correlate(ids: Ids): void {
  Activity.current()?.learn(ids);
}

function randomHex(bytes: number): string {
  return randomBytes(bytes).toString('hex');
}
