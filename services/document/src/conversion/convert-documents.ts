import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { DocumentSettings } from '../config.js';
import { AttemptConversion, conversionsAtOnce } from './attempt-conversion.js';
import { type Attempt, claimConversion } from './conversion.queries.js';

/** Keeps this replica's workers supplied with completed uploads. */
@Injectable()
export class ConvertDocuments extends Sweep {
  private readonly running = new Map<Promise<void>, Attempt>();
  private readonly closing = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly conversion: AttemptConversion,
    private readonly settings: DocumentSettings,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
  }

  override async onModuleDestroy(): Promise<void> {
    await super.onModuleDestroy();
    this.closing.abort();
    await Promise.all(this.running.keys());
  }

  /** Claims only what can start at once, and does not wait for it: a slow file delays no other. */
  protected async pass(): Promise<boolean> {
    const { pdfWorkers, convertLeaseMs } = this.settings;
    if (this.running.size >= conversionsAtOnce(this.settings)) return false;
    const large = [...this.running.values()].filter(({ isLarge }) => isLarge);
    const attempt = await claimConversion(this.database, convertLeaseMs, large.length < pdfWorkers);
    if (!attempt) return false;

    const running = this.conversion
      .run(attempt, this.closing.signal)
      .catch((err: unknown) => this.log.warn({ err, attempt }, 'A conversion was not recorded'))
      .finally(() => {
        this.running.delete(running);
        this.wake();
      });
    this.running.set(running, attempt);
    return true;
  }
}
