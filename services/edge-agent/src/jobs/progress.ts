import { memberOf, PrinterCondition, Refusal } from '#libs/contracts';
import type { Log } from '#libs/runtime';
import { Deadline } from '../deadline.js';
import type { Centre } from '../link/centre.js';
import type { Holdup } from '../printers/printer.rules.js';
import type { Entry } from './journal-entry.js';

/** However fast a printer counts, the centre hears from one job no more often than this. */
const MIN_GAP_MS = 1_000;

/** Tells the centre how one job is going, and learns from the answers whether to stop it. */
export class Progress {
  /** Not journalled: the first report after a restart learns it again. */
  mustStop = false;
  private told?: string;
  private isTelling = false;
  private allowed = Deadline.in(0);
  private due = Deadline.in(0);

  constructor(
    private readonly entry: Entry,
    private readonly intervalMs: number,
    private readonly centre: Centre,
    private readonly log: Log,
  ) {}

  /** Does not wait, since the printer may forget the job while the centre keeps us waiting. */
  tell(impressions: number, holdup: Holdup | undefined): void {
    const news = `${impressions} ${holdup}`;
    const isWanted = news !== this.told || this.due.hasPassed();
    if (!isWanted || this.isTelling || !this.allowed.hasPassed()) return;

    this.isTelling = true;
    this.allowed = Deadline.in(Math.min(MIN_GAP_MS, this.intervalMs));
    this.due = Deadline.in(this.intervalMs);
    this.told = news;
    this.report(impressions, holdup)
      .catch((err: unknown) => {
        // So the next look tells it again.
        this.told = undefined;
        this.log.debug({ err, orderNo: this.entry.orderNo }, 'A progress report was lost');
      })
      .finally(() => (this.isTelling = false));
  }

  private async report(impressions: number, holdup: Holdup | undefined): Promise<void> {
    const { attemptId, orderNo } = this.entry;
    const value = { impressions, holdup: holdup && memberOf(PrinterCondition, holdup) };
    const answer = await this.centre.report({ attemptId, report: { case: 'printing', value } });
    if (answer instanceof Refusal || !answer.stop || this.mustStop) return;
    this.log.info({ orderNo }, 'The centre asked for a job to be stopped');
    this.mustStop = true;
  }
}
