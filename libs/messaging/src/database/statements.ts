import type { PoolClient } from 'pg';
import type { QueryRunner } from 'typeorm';
import type { Sql } from './transaction.js';

/** Each connection keeps a plan for each name. Further statements are planned every time. */
const MAX_NAMES = 500;

const names = new Map<string, string>();

/** Straight to the driver, which can keep a statement's plan where TypeORM cannot. */
export async function queryRows<Row>(
  runner: QueryRunner,
  text: string,
  parameters: readonly unknown[] = [],
  keepsPlan = false,
): Promise<Row[]> {
  const client = (await runner.connect()) as PoolClient;
  // Its connection may be another transaction's by now.
  if (runner.isReleased) throw new Error('Connection terminated, or an await is missing');
  const name = keepsPlan ? nameOf(text) : undefined;
  const { rows } = await client.query({ name, text, values: [...parameters] });
  return rows as Row[];
}

function nameOf(text: string): string | undefined {
  if (!names.has(text) && names.size < MAX_NAMES) names.set(text, `s${names.size}`);
  return names.get(text);
}

export function sqlOn(runner: QueryRunner, keepsPlans = false): Sql {
  return {
    manager: runner.manager,
    query: (statement, parameters) => queryRows(runner, statement, parameters, keepsPlans),
  };
}
