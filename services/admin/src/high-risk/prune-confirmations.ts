import { Injectable } from '@nestjs/common';
import { PruneSweep } from '#libs/messaging';

/** Keeps each for a day after it expires, so that a late request is told why it failed. */
@Injectable()
export class PruneConfirmations extends PruneSweep {
  protected readonly statements = [
    `DELETE FROM confirmation WHERE hash IN (
       SELECT hash FROM confirmation WHERE expires_at < now() - interval '1 day'
       LIMIT $1 FOR UPDATE SKIP LOCKED)
     RETURNING 1`,
  ];
}
