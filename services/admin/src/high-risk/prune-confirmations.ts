import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';

const BATCH = 1_000;

/** Keeps each for a day after it expires, so that a late request is told why it failed. */
@Injectable()
export class PruneConfirmations extends Sweep {
  constructor(
    private readonly database: Database,
    log: Log,
  ) {
    super(log, 600_000);
  }

  protected async pass(): Promise<boolean> {
    const deleted = await this.database.query(
      `DELETE FROM confirmation WHERE hash IN (
         SELECT hash FROM confirmation WHERE expires_at < now() - interval '1 day'
         LIMIT $1 FOR UPDATE SKIP LOCKED)
       RETURNING 1`,
      [BATCH],
    );
    return deleted.length === BATCH;
  }
}
