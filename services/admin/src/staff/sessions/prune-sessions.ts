import { Injectable } from '@nestjs/common';
import { PruneSweep } from '#libs/messaging';

/** A session is the record of a login, and is kept for 90 days after it expires. */
@Injectable()
export class PruneSessions extends PruneSweep {
  protected readonly statements = [
    `DELETE FROM staff_token WHERE hash IN (
       SELECT hash FROM staff_token WHERE expires_at < now() - interval '90 days'
       LIMIT $1 FOR UPDATE SKIP LOCKED)
     RETURNING 1`,
    `DELETE FROM password_guess WHERE (login, address) IN (
       SELECT login, address FROM password_guess WHERE ends_at < now()
       LIMIT $1 FOR UPDATE SKIP LOCKED)
     RETURNING 1`,
  ];
}
