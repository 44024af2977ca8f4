import { present } from '#libs/contracts';
import type { Sql } from './transaction.js';

/** The one clock that all replicas share, by which deadlines are set and judged. */
export async function readClock(sql: Sql): Promise<Date> {
  const [row] = await sql.query<{ now: Date }>('SELECT clock_timestamp() AS now');
  return present(row).now;
}
