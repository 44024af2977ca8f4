import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isLoopback } from '../loopback.js';
import { RecordStore } from '../record-store.js';
import type { Faults } from './faults.js';
import { beijingTime } from './formats.js';
import type { Merchants } from './merchants.js';
import { encryptResource, signatureHeaders } from './signatures.js';
import { alterSignedJson, probeSignature } from './tampering.js';

// WeChat's schedule, which speedUp divides.
const RETRY_DELAYS_SECONDS = [
  15, 15, 30, 180, 600, 1200, 1800, 1800, 1800, 3600, 10_800, 10_800, 10_800, 21_600, 21_600,
];
const ANSWER_TIMEOUT_MS = 5000;
const MAX_CONCURRENT_RETRIES = 32;

export interface Notice {
  /** The payment or refund that it is about. All copies and retries share it. */
  key: string;
  mchId: string;
  /** What a fault's `match` is compared with. */
  subjects?: string[];
  url: string;
  eventType: string;
  summary: string;
  resourceType: 'transaction' | 'refund';
  resource: object;
}

/** How one copy was answered. */
export type Delivery =
  | { status: number }
  | { status: null; failure: 'not_loopback' | 'unreachable' | 'timeout' | 'lost' };

interface Pending extends Notice {
  createdAtMs: number;
  /** How many its first send has. A retry is always one. */
  copies?: number;
  failures: number;
  dueAtMs: number;
}

interface Sealed {
  body: string;
  headers: Record<string, string>;
}

export class Notifications {
  private readonly pending: RecordStore<Pending>;
  private readonly inFlight = new Set<{ key: string }>();
  private readonly stopping = new AbortController();

  constructor(
    dir: string,
    private readonly merchants: Merchants,
    private readonly faults: Faults,
    private readonly speedUp: number,
  ) {
    this.pending = new RecordStore(dir, (notice) => notice.key);
    setMaxListeners(0, this.stopping.signal);
  }

  /** Stores the notice for the next sweep to send. */
  queue(notice: Notice, copies: number): void {
    if (copies > 0) this.store(notice, copies);
  }

  /** Sends copies at once. Unless one of them is accepted, the notice is retried later. */
  async send(notice: Notice, copies: number): Promise<Delivery[]> {
    if (copies === 0) return [];
    return this.attempt(this.pending.get(notice.key) ?? this.store(notice, 1), copies);
  }

  async sendDue(): Promise<void> {
    const busy = new Set([...this.inFlight].map(({ key }) => key));
    const due = this.pending
      .all()
      .filter(({ key, dueAtMs }) => dueAtMs <= Date.now() && !busy.has(key))
      .slice(0, Math.max(0, MAX_CONCURRENT_RETRIES - busy.size));
    await Promise.all(due.map((notice) => this.attempt(notice, notice.copies ?? 1)));
  }

  isPending(key: string): boolean {
    return this.pending.get(key) !== undefined;
  }

  /** What is in flight stays pending, for the next start. */
  stop(): void {
    this.stopping.abort();
  }

  private store(notice: Notice, copies: number): Pending {
    const nowMs = Date.now();
    return this.pending.put({ ...notice, copies, createdAtMs: nowMs, failures: 0, dueAtMs: nowMs });
  }

  private async attempt(notice: Pending, copies: number): Promise<Delivery[]> {
    const attempt = { key: notice.key };
    this.inFlight.add(attempt);
    try {
      const sealed = this.seal(notice);
      const sends = Array.from({ length: copies }, () => this.sendCopy(notice, sealed));
      const deliveries = (await Promise.all(sends)).flat();
      if (!this.stopping.signal.aborted) this.recordOutcome(notice.key, deliveries);
      return deliveries;
    } finally {
      this.inFlight.delete(attempt);
    }
  }

  private async sendCopy(notice: Pending, sealed: Sealed): Promise<Delivery[]> {
    const on = notice.resourceType === 'refund' ? 'refund_notification' : 'payment_notification';
    const fault = this.faults.take(on, notice.subjects ?? []);
    const send = (changes?: Partial<Sealed>): Promise<Delivery> =>
      post(notice.url, { ...sealed, ...changes }, this.stopping.signal);
    switch (fault?.effect) {
      case 'lose':
      case 'lose_request':
        return [{ status: null, failure: 'lost' }];
      case 'repeat':
        return Promise.all([send(), send()]);
      case 'delay':
        await sleep(fault.delayMs, undefined, { ref: false });
        return [await send()];
      case 'corrupt':
        return [await send({ body: alterSignedJson(sealed.body) })];
      case 'probe':
        return [
          await send({ headers: { ...sealed.headers, 'Wechatpay-Signature': probeSignature() } }),
        ];
      default:
        return [await send()];
    }
  }

  private recordOutcome(key: string, deliveries: Delivery[]): void {
    const notice = this.pending.get(key);
    if (!notice) return;
    const accepted = deliveries.some(({ status }) => status === 200 || status === 204);
    const delaySeconds = RETRY_DELAYS_SECONDS[notice.failures];
    if (accepted || delaySeconds === undefined || !isLoopback(notice.url)) {
      this.pending.delete(key);
    } else {
      const dueAtMs = Date.now() + (delaySeconds * 1000) / this.speedUp;
      this.pending.put({ ...notice, copies: 1, failures: notice.failures + 1, dueAtMs });
    }
  }

  private seal(notice: Pending): Sealed {
    const merchant = this.merchants.get(notice.mchId);
    const body = JSON.stringify({
      id: createHash('sha256').update(notice.key).digest('hex').slice(0, 32),
      create_time: beijingTime(notice.createdAtMs),
      resource_type: 'encrypt-resource',
      event_type: notice.eventType,
      summary: notice.summary,
      resource: encryptResource(merchant, notice.resourceType, notice.resource),
    });
    const signature = signatureHeaders(this.merchants, merchant, body);
    return { body, headers: { 'Content-Type': 'application/json', ...signature } };
  }
}

async function post(url: string, sealed: Sealed, stopping: AbortSignal): Promise<Delivery> {
  if (!isLoopback(url)) return { status: null, failure: 'not_loopback' };
  // Not AbortSignal.any: on Node 20 it lets a timeout be collected before it fires.
  const patience = new AbortController();
  const giveUp = (): void => patience.abort();
  const timer = setTimeout(giveUp, ANSWER_TIMEOUT_MS);
  stopping.addEventListener('abort', giveUp);
  try {
    stopping.throwIfAborted();
    const { signal } = patience;
    // A redirect could lead off this host.
    const response = await fetch(url, { ...sealed, method: 'POST', redirect: 'manual', signal });
    await response.body?.cancel();
    return { status: response.status };
  } catch {
    return { status: null, failure: patience.signal.aborted ? 'timeout' : 'unreachable' };
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener('abort', giveUp);
  }
}
