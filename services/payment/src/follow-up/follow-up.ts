import { type Database, InFlight } from '#libs/messaging';
import { type Log, messageOf, Sweep } from '#libs/runtime';
import type { PaymentSettings } from '../config.js';
import { type Claim, claimDue, release, type WatchedTable } from './watch.queries.js';

/** A turn makes at most three requests to WeChat, and then commits. */
const LEASE_IN_TIMEOUTS = 4;

/** Turns that end within this time are replaced by one claim. */
const REFILL_MS = 20;

/** Gives each due row a turn of its own, so that a slow call holds up no other. */
export abstract class FollowUp extends Sweep {
  private readonly turns = new InFlight();
  private refill?: NodeJS.Timeout;
  private quietUntilMs = 0;
  /** The row that staff were told of. Just after a start, which often is the cure, it may be any. */
  private alerted: { key?: string } | undefined = {};

  constructor(
    private readonly table: WatchedTable,
    protected readonly database: Database,
    private readonly settings: PaymentSettings,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
  }

  /**
   * Asks WeChat and records the answer. After a crash or a lapsed lease it runs again. A row that has
   * `ended` is never due again, so its lease need not be released.
   */
  protected abstract follow(claim: Claim): Promise<void> | Promise<'ended' | undefined>;

  override async onModuleDestroy(): Promise<void> {
    await super.onModuleDestroy();
    await this.turns.untilIdle();
  }

  protected async pass(): Promise<boolean> {
    const { wechatConcurrency, wechatTimeoutMs, pollMinMs, pollMaxMs, overdueMs } = this.settings;
    const room = wechatConcurrency - this.turns.size;
    if (room === 0) return false;

    const pace = { pollMinMs, pollMaxMs, overdueMs, leaseMs: LEASE_IN_TIMEOUTS * wechatTimeoutMs };
    for (const claim of await claimDue(this.database, this.table, room, pace)) {
      const turn = this.takeTurn(claim).finally(() => {
        this.refill ??= setTimeout(() => {
          this.refill = undefined;
          this.wake();
        }, REFILL_MS);
      });
      this.turns.add(turn);
    }
    return false;
  }

  private async takeTurn(claim: Claim): Promise<void> {
    try {
      if ((await this.follow(claim)) !== 'ended')
        await release(this.database, this.table, claim.key);
      if (claim.isOverdue) await this.tellRecovery(claim);
    } catch (err) {
      this.log.error({ err, [this.table]: claim.key }, 'A follow-up failed and will run again');
      if (claim.isOverdue) await this.tellStaff(claim, err);
    }
  }

  /** The cause is ours, and likely to stop every row, so one alert a minute stands for all. */
  private async tellStaff({ key }: Claim, cause: unknown): Promise<void> {
    if (performance.now() < this.quietUntilMs) return;
    this.quietUntilMs = performance.now() + 60_000;
    this.alerted = { key };
    const message = `WeChat cannot be asked about ${this.table} ${key}: ${messageOf(cause)}.`;
    await this.database
      .transaction((tx) =>
        tx.raiseAlert({ kind: 'follow_up_failing', subject: this.table, message }),
      )
      .catch((err: unknown) => this.log.error({ err }, 'An alert could not be raised'));
  }

  private async tellRecovery({ key }: Claim): Promise<void> {
    if (!this.alerted || (this.alerted.key ?? key) !== key) return;
    this.alerted = undefined;
    this.quietUntilMs = 0;
    await this.database.transaction((tx) =>
      tx.clearAlerts({ kinds: ['follow_up_failing'], subject: this.table }),
    );
  }
}
