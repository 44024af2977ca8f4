import type { DataSource } from 'typeorm';
import type { Log } from '#libs/runtime';
import { Activity } from '#libs/telemetry';
import { flush, OpenTransaction } from './open-transaction.js';
import { Session } from './session.js';
import type { Sql, Transaction } from './transaction.js';

/** If so, what the database says about it may not be all that happened. */
export async function predatesRestore(sql: Sql, time: Date): Promise<boolean> {
  const later = await sql.query('SELECT FROM restore WHERE at > $1', [time]);
  return later.length > 0;
}

/** For a service that is not running. What `work` emits waits in the outbox for its start. */
export function markRestore<T>(
  service: string,
  dataSource: DataSource,
  log: Log,
  work: (tx: Transaction) => Promise<T> | T,
): Promise<T> {
  return Session.run(dataSource, {}, async (sql) => {
    const tx = new OpenTransaction(service, sql, Activity.internal(service, log));
    await tx.query('INSERT INTO restore DEFAULT VALUES');
    const result = await work(tx);
    await flush(sql, [tx]);
    return result;
  });
}
