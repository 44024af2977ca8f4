import { Injectable } from '@nestjs/common';
import { BoardFlooded } from '#libs/contracts';
import { Bus } from '#libs/messaging';
import { Log } from '#libs/runtime';
import { BridgeSettings } from '../config.js';

const WINDOW_MS = 1_000;
const ANNOUNCE_EVERY_MS = 600_000;

/** Keeps one board from filling the queue in which all boards' messages wait. */
@Injectable()
export class FloodGate {
  private readonly counts = new Map<string, number>();
  private readonly announcedAtMs = new Map<string, number>();
  private windowEndsMs = 0;

  constructor(
    private readonly bus: Bus,
    private readonly settings: BridgeSettings,
    private readonly log: Log,
  ) {}

  /** Counts a message, and says whether it is within its board's rate. */
  admits(imei: string): boolean {
    const nowMs = performance.now();
    if (nowMs >= this.windowEndsMs) {
      this.counts.clear();
      this.windowEndsMs = nowMs + WINDOW_MS;
    }
    const count = (this.counts.get(imei) ?? 0) + 1;
    this.counts.set(imei, count);

    const limit = this.settings.boardMessagesPerSecond;
    if (count === limit + 1) void this.announce(imei, limit, nowMs);
    return count <= limit;
  }

  private async announce(imei: string, limitPerSecond: number, nowMs: number): Promise<void> {
    if (nowMs - (this.announcedAtMs.get(imei) ?? -Infinity) < ANNOUNCE_EVERY_MS) return;
    this.announcedAtMs.set(imei, nowMs);
    try {
      await this.bus.publish(BoardFlooded, { imei, limitPerSecond });
    } catch (err) {
      this.announcedAtMs.delete(imei);
      this.log.warn({ err, imei }, 'A board is flooding, and staff have not been told');
    }
  }
}
