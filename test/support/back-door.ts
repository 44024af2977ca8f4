import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type pg from 'pg';
import { SUPERUSER } from '../../cli/src/servers/postgres-cluster.js';
import { withClient } from '../../cli/src/servers/postgres-roles.js';

/** The tables that reconciliation reads, each after those that it refers to. */
const TABLES = [
  'order.orders',
  'order.refund',
  'payment.payment',
  'payment.attempt',
  'payment.refund',
  'device_command.command',
  'print_dispatch.job',
  'settlement.sale',
  'settlement.earning',
  'settlement.ledger_entry',
];

const UNIQUE_COLUMNS = ['id', 'command_id', 'idempotency_key'];

interface Copies {
  orderNo: string;
  /** When the first is paid. The others follow evenly within `spanMs`. */
  from: Date;
  count?: number;
  spanMs?: number;
  /** How much later WeChat's own record dates them. */
  skewMs?: number;
}

/** A local stack's storage, for what no interface allows: planting faults, and making history. */
export class BackDoor {
  constructor(private readonly home: string) {}

  /** The superuser's, while the server runs. */
  get url(): string {
    const read = (file: string) => readFileSync(join(this.home, 'postgres', file), 'utf8');
    const port = read('cluster/data/postmaster.pid').split('\n')[3];
    return `postgres://${SUPERUSER}:${read('password').trim()}@127.0.0.1:${port}/scanvend`;
  }

  /** As the superuser, and with triggers off, so that even the ledger can be tampered with. */
  open<T>(work: (client: pg.Client) => Promise<T>): Promise<T> {
    return withClient(this.url, async (client) => {
      await client.query('SET session_replication_role = replica');
      return work(client);
    });
  }

  async query(statement: string, ...values: unknown[]) {
    return (await this.open((client) => client.query(statement, values))).rows;
  }

  /**
   * Repeats finished orders, as every service and WeChat have recorded them, under new numbers and at
   * other times. Returns the numbers. No service sees the copies before the sandbox has read them.
   */
  copyOrders(orders: Copies[], restartSandbox: () => Promise<unknown>): Promise<string[]> {
    return this.open(async (client) => {
      await client.query('BEGIN');
      const orderNos = [];
      for (const copies of orders) orderNos.push(await this.copy(client, copies));
      await restartSandbox();
      await client.query('COMMIT');
      return orderNos.flat();
    });
  }

  private async copy(client: pg.Client, copies: Copies): Promise<string[]> {
    const { orderNo, from, count = 1, spanMs = 0, skewMs = 0 } = copies;
    const [payment] = this.readAtWeChat('payments', orderNo);
    const refunds = this.readAtWeChat('refunds', orderNo);
    const { transactionId, atMs } = payment.paid;

    await client.query(
      `CREATE TEMP TABLE copy AS
       SELECT $1::text AS old_no, $5::text AS old_id,
              left($1, 10) || upper(left(hash, 12)) AS new_no, '42' || right(hash, 26) AS new_id,
              $2::bigint + n * $3::bigint / $4 AS shift_ms
       FROM generate_series(0, $4 - 1) AS n, md5($1 || ($2 || ' ' || n)) AS hash`,
      [orderNo, from.getTime() - atMs, spanMs, count, transactionId],
    );
    for (const table of TABLES) await copyRows(client, table);
    const { rows } = await client.query('SELECT * FROM copy');
    await client.query('DROP TABLE copy');

    for (const { new_no: newNo, new_id: newId, shift_ms: shiftMs } of rows) {
      const write = (folder: string, record: object, index: number) => {
        const text = JSON.stringify(record, (key, value) =>
          /atMs$/i.test(key) ? value + Number(shiftMs) + skewMs : value,
        );
        const renamed = text.replaceAll(orderNo, newNo).replaceAll(transactionId, newId);
        writeFileSync(
          join(this.home, 'sandbox/wechat', folder, `copy-${newNo}-${index}.json`),
          renamed,
        );
      };
      write('payments', { ...payment, prepayId: `wx${newId}` }, 0);
      refunds.forEach((refund, index) => write('refunds', refund, index));
    }
    return rows.map((row) => row.new_no);
  }

  private readAtWeChat(folder: string, orderNo: string) {
    const dir = join(this.home, 'sandbox/wechat', folder);
    return readdirSync(dir)
      .filter((name) => /^[\da-f]+\.json$/.test(name))
      .map((name) => readFileSync(join(dir, name), 'utf8'))
      .filter((text) => text.includes(orderNo))
      .map((text) => JSON.parse(text));
  }
}

/**
 * For each row of the table `copy`, repeats the rows that `link` joins to it. The order number
 * `old_no` becomes `new_no`, WeChat's `old_id` becomes `new_id`, and times move by `shift_ms`.
 */
export async function copyRows(client: pg.Client, table: string, link = 'order_no = old_no') {
  const { rows: columns } = await client.query(
    `SELECT column_name AS name, data_type AS type FROM information_schema.columns
     WHERE table_schema || '.' || table_name = $1 AND is_identity = 'NO' AND is_generated = 'NEVER'`,
    [`scanvend_${table}`],
  );
  const shifted = (name: string) => `${name} + shift_ms * interval '1 ms'`;
  const values = columns.map(({ name, type }) => {
    if (name === 'month')
      return `to_char((${shifted('at')}) AT TIME ZONE 'Asia/Shanghai', 'YYYY-MM')`;
    if (type === 'timestamp with time zone') return shifted(name);
    if (type === 'uuid') return 'gen_random_uuid()';
    if (type !== 'text') return name;
    if (UNIQUE_COLUMNS.includes(name)) return `md5(${name} || new_no)`;
    return `replace(replace(${name}, old_no, new_no), old_id, new_id)`;
  });
  // A fee is left for reconciliation to book.
  const isFee = table === 'settlement.ledger_entry' ? `kind = 'bill'` : 'false';
  await client.query(
    `INSERT INTO scanvend_${table} (${columns.map(({ name }) => name).join()})
     SELECT ${values.join()} FROM copy, scanvend_${table}
     WHERE ${link} AND NOT ${isFee} ORDER BY shift_ms`,
  );
}
