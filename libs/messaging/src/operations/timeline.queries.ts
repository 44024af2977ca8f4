import type { Fields, Step } from '#libs/contracts';
import type { Sql, Writer } from '../database/transaction.js';

export interface NewStep {
  readonly orderNo: string;
  readonly name: string;
  readonly detail: string;
}

export async function insertSteps(sql: Writer, steps: readonly NewStep[]): Promise<void> {
  await sql.write(
    `INSERT INTO timeline_step (order_no, name, detail)
     SELECT * FROM unnest($1::text[], $2::text[], $3::text[])`,
    [
      steps.map((step) => step.orderNo),
      steps.map((step) => step.name),
      steps.map((step) => step.detail),
    ],
  );
}

/** A `Date` would drop the microseconds, which put the steps of different services in order. */
export async function findSteps(sql: Sql, orderNo: string): Promise<Fields<Step>[]> {
  const rows = await sql.query<{ name: string; detail: string; atMicros: string }>(
    `SELECT name, detail, (extract(epoch FROM at) * 1000000)::bigint AS "atMicros"
     FROM timeline_step WHERE order_no = $1 ORDER BY id`,
    [orderNo],
  );
  return rows.map(({ name, detail, atMicros }) => {
    const micros = BigInt(atMicros);
    const at = { seconds: micros / 1_000_000n, nanos: Number(micros % 1_000_000n) * 1_000 };
    return { at, name, detail };
  });
}
