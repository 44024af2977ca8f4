import { createHash } from 'node:crypto';
import { isLoopback } from '../loopback.js';
import { RecordStore } from '../record-store.js';
import { beijingTime } from './formats.js';
import type { Merchants } from './merchants.js';
import { encryptResource, signatureHeaders } from './signatures.js';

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
  url: string;
  eventType: string;
  summary: string;
  resourceType: string;
  resource: object;
}

/** How one copy was answered. */
export type Delivery =
  { status: number } | { status: null; failure: 'not_loopback' | 'unreachable' | 'timeout' };

interface Pending extends Notice {
  createdAtMs: number;
  failures: number;
  dueAtMs: number;
}

export class Notifications {
  private readonly pending: RecordStore<Pending>;
  private readonly inFlight = new Map<AbortController, string>();
  private stopped = false;

  constructor(
    dir: string,
    private readonly merchants: Merchants,
    private readonly speedUp: number,
  ) {
    this.pending = new RecordStore(dir, (notice) => notice.key);
  }

  /** Stores the notice for the next sweep to send. */
  queue(notice: Notice): Pending {
    const nowMs = Date.now();
    return this.pending.put({ ...notice, createdAtMs: nowMs, failures: 0, dueAtMs: nowMs });
  }

  /** Sends copies at once. Unless one of them is accepted, the notice is retried later. */
  async send(notice: Notice, copies: number): Promise<Delivery[]> {
    if (copies === 0) return [];
    return this.attempt(this.pending.get(notice.key) ?? this.queue(notice), copies);
  }

  async sendDue(): Promise<void> {
    const busy = new Set(this.inFlight.values());
    const due = this.pending
      .all()
      .filter(({ key, dueAtMs }) => dueAtMs <= Date.now() && !busy.has(key))
      .slice(0, Math.max(0, MAX_CONCURRENT_RETRIES - busy.size));
    await Promise.all(due.map((notice) => this.attempt(notice, 1)));
  }

  isPending(key: string): boolean {
    return this.pending.get(key) !== undefined;
  }

  /** What is in flight stays pending, for the next start. */
  stop(): void {
    this.stopped = true;
    for (const attempt of this.inFlight.keys()) attempt.abort();
  }

  private async attempt(notice: Pending, copies: number): Promise<Delivery[]> {
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), ANSWER_TIMEOUT_MS);
    this.inFlight.set(attempt, notice.key);
    try {
      const request = { ...this.seal(notice), signal: attempt.signal };
      const deliveries = await Promise.all(
        Array.from({ length: copies }, () => post(notice.url, request)),
      );
      if (!this.stopped) this.recordOutcome(notice.key, deliveries);
      return deliveries;
    } finally {
      clearTimeout(timer);
      this.inFlight.delete(attempt);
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
      this.pending.put({ ...notice, failures: notice.failures + 1, dueAtMs });
    }
  }

  private seal(notice: Pending): RequestInit {
    const merchant = this.merchants.find(notice.mchId);
    if (!merchant) throw new Error(`The record of merchant ${notice.mchId} is missing`);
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

async function post(url: string, request: RequestInit): Promise<Delivery> {
  if (!isLoopback(url)) return { status: null, failure: 'not_loopback' };
  try {
    // A redirect could lead off this host.
    const response = await fetch(url, { ...request, method: 'POST', redirect: 'manual' });
    await response.body?.cancel();
    return { status: response.status };
  } catch {
    return { status: null, failure: request.signal?.aborted ? 'timeout' : 'unreachable' };
  }
}
