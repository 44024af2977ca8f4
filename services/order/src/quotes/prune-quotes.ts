import { Injectable } from '@nestjs/common';
import { PruneSweep } from '#libs/messaging';

/** Until then a customer who comes back is told that the quote has expired, not that it is unknown. */
const KEEP_DAYS = 7;

/** Forgets expired quotes. An order has its own copy of all that it took from one. */
@Injectable()
export class PruneQuotes extends PruneSweep {
  protected readonly statements = [
    `DELETE FROM quote WHERE id IN (
       SELECT id FROM quote WHERE expires_at < now() - interval '${KEEP_DAYS} days'
       LIMIT $1 FOR UPDATE SKIP LOCKED)
     RETURNING 1`,
  ];
}
