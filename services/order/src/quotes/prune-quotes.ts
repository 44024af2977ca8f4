import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';

const BATCH = 1_000;

/** Until then a customer who comes back is told that the quote has expired, not that it is unknown. */
const KEEP_DAYS = 7;

/** Forgets expired quotes. An order has its own copy of all that it took from one. */
@Injectable()
export class PruneQuotes extends Sweep {
  constructor(
    private readonly database: Database,
    log: Log,
  ) {
    super(log, 600_000);
  }

  protected async pass(): Promise<boolean> {
    const quotes = await this.database.query(
      `DELETE FROM quote WHERE id IN (
         SELECT id FROM quote WHERE expires_at < now() - $2 * interval '1 day'
         LIMIT $1 FOR UPDATE SKIP LOCKED)
       RETURNING 1`,
      [BATCH, KEEP_DAYS],
    );
    return quotes.length === BATCH;
  }
}
