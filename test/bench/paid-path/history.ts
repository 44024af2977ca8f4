import { withClient } from '#built/cli/src/servers/postgres-roles.js';
import { copyRows } from '#test/back-door';
import type pg from 'pg';
import type { Contender } from './contender.js';
import type { Platform } from './platform.js';
import { prepare, sellAtOnce, verify } from './sell.js';

/** Within the week for which the outbox keeps an event, so that no table has been pruned yet. */
const DAYS = 6;
const WRITERS = 2;

/** Those that hold rows of an order, with the condition that finds them. */
async function tablesOf(database: pg.Client, firstNo: string, since: string) {
  const { rows } = await database.query(
    `SELECT substr(table_schema, length('scanvend_') + 1) || '.' || table_name AS name, column_name
     FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
     WHERE table_schema LIKE 'scanvend%' AND table_type = 'BASE TABLE'
       AND (column_name = 'order_no' OR (table_name, column_name) IN (
         ('outbox', 'created_at'), ('inbox', 'recorded_at'), ('receipt', 'command_id')))
     ORDER BY table_name <> 'orders'`,
  );
  // Events do not say whose they are, so those of all the samples go with the first one's copies.
  const events = (column: string) => `old_no = '${firstNo}' AND ${column} >= '${since}'`;
  const links = {
    order_no: 'order_no = old_no',
    command_id: 'command_id = old_command',
    created_at: events('created_at'),
    recorded_at: events('recorded_at'),
  };
  const tables = [];
  for (const { name, column_name: column } of rows) {
    const { rowCount } = await database.query(`SELECT FROM scanvend_${name} LIMIT 1`);
    if (rowCount) tables.push({ name, link: links[column] });
  }
  return tables;
}

/** Sells one order on each board, and repeats their rows in all services. Returns what it stored. */
export async function addOldOrders(platform: Platform, contender: Contender, count: number) {
  const { database, postgres } = platform;
  const [{ since }] = (await database.query('SELECT now()::text AS since')).rows;
  const samples = await prepare(contender, contender.boards.length);
  await sellAtOnce(contender, samples);
  await verify(contender, samples);
  const orderNos = samples.map(({ orderNo }) => orderNo);
  const tables = (await tablesOf(database, orderNos[0], since)).values();

  const write = async (client: pg.Client) => {
    await client.query(`SET session_replication_role = replica; SET work_mem = '256MB'`);
    await planCopies(client, orderNos, Math.ceil(count / orderNos.length));
    for (const { name, link } of tables) await copyRows(client, name, link);
  };
  await Promise.all(Array.from({ length: WRITERS }, () => withClient(postgres.adminUrl, write)));
  for (const table of [
    'scanvend_settlement.earning_total',
    'scanvend_device_command.counter_day',
  ]) {
    await database.query(
      `INSERT INTO ${table}
       SELECT (jsonb_populate_record(kept, jsonb_build_object('day', day - back))).*
       FROM ${table} AS kept, generate_series(1, ${DAYS}) AS back ON CONFLICT DO NOTHING`,
    );
  }

  // What six days of running would have done, and would otherwise happen in a timed round.
  await database.query('VACUUM ANALYZE');
  await database.query('CHECKPOINT');
  const { rows } = await database.query(
    `SELECT (SELECT count(*) FROM scanvend_order.orders) AS orders,
            (SELECT sum(n_live_tup) FROM pg_stat_user_tables) AS rows,
            pg_size_pretty(pg_database_size(current_database())) AS size`,
  );
  return `${rows[0].orders} orders in about ${rows[0].rows} rows, ${rows[0].size}`;
}

/** The same on every connection. */
async function planCopies(client: pg.Client, orderNos: string[], each: number) {
  await client.query(
    `CREATE TEMP TABLE copy AS
     SELECT order_no AS old_no, transaction_id AS old_id, command.id AS old_command, shift_ms,
            'SV' || to_char(paid_at + shift_ms * interval '1 ms' + interval '8 h', 'YYYYMMDD')
                 || upper(left(hash, 12)) AS new_no,
            '42' || right(hash, 26) AS new_id
     FROM scanvend_order.orders JOIN scanvend_device_command.command USING (order_no),
          generate_series(1, $2) AS n, md5(order_no || n) AS hash,
          int8(-n * ${DAYS} * 86400000.0 / $2) AS shift_ms
     WHERE order_no = ANY ($1)`,
    [orderNos, each],
  );
  await client.query('ANALYZE copy');
}
