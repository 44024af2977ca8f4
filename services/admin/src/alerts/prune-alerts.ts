import { Injectable } from '@nestjs/common';
import { PruneSweep } from '#libs/messaging';

/** Longer than the 366 days that the overview can show at once. */
const KEEP_DAYS = 400;

@Injectable()
export class PruneAlerts extends PruneSweep {
  protected readonly statements = [
    `DELETE FROM alert WHERE id IN (
       SELECT id FROM alert WHERE cleared_at < now() - interval '${KEEP_DAYS} days'
       LIMIT $1 FOR UPDATE SKIP LOCKED)
     RETURNING 1`,
    `DELETE FROM alert_recovery WHERE (matter, cleared_at) IN (
       SELECT matter, cleared_at FROM alert_recovery
       WHERE cleared_at < now() - interval '${KEEP_DAYS} days' LIMIT $1 FOR UPDATE SKIP LOCKED)
     RETURNING 1`,
    // Where there is no robot, or it is failing, what needs nobody stops being news after a day.
    `UPDATE alert SET told = 'cleared' WHERE id IN (
       SELECT id FROM alert
       WHERE is_news AND state <> 'open' AND changed_at < now() - interval '1 day'
       LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED)
     RETURNING 1`,
  ];

  protected override async pass(): Promise<boolean> {
    const hasMore = await super.pass();
    await this.database.query('DELETE FROM robot_slot WHERE free_at < now()');
    return hasMore;
  }
}
