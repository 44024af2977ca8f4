import { Injectable } from '@nestjs/common';
import { Log, Sweep } from '#libs/runtime';
import { Database } from './database.js';

const BATCH = 1_000;
const INTERVAL_MS = 600_000;

/** Clears away a service's old rows every ten minutes, a batch at a time until none is left. */
@Injectable()
export abstract class PruneSweep extends Sweep {
  /** Run in this order. Each touches at most `$1` rows, and returns one row for each. */
  protected abstract readonly statements: readonly string[];

  constructor(
    protected readonly database: Database,
    log: Log,
  ) {
    super(log, INTERVAL_MS);
  }

  protected async pass(): Promise<boolean> {
    let hasMore = false;
    for (const statement of this.statements) {
      const pruned = await this.database.query(statement, [BATCH]);
      hasMore ||= pruned.length === BATCH;
    }
    return hasMore;
  }
}
