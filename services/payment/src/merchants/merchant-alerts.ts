import { Injectable } from '@nestjs/common';
import { type Alert, Database } from '#libs/messaging';

const QUIET_MS = 60_000;

/**
 * Alerts about a registered merchant or app, which every customer or any stranger could set off.
 * Each replica raises one a minute for each kind and subject.
 */
@Injectable()
export class MerchantAlerts {
  private readonly quietUntilMs = new Map<string, number>();

  constructor(private readonly database: Database) {}

  async raise(alert: Alert): Promise<void> {
    const matter = `${alert.kind} ${alert.subject}`;
    const nowMs = performance.now();
    if (nowMs < (this.quietUntilMs.get(matter) ?? 0)) return;
    this.quietUntilMs.set(matter, nowMs + QUIET_MS);
    await this.database.transaction((tx) => tx.raiseAlert(alert));
  }
}
