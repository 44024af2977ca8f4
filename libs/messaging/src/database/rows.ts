import type { EntityMetadata } from 'typeorm';
import { present } from '#libs/contracts';
import type { Sql, Writer } from './transaction.js';

// For the statements of every sale. TypeORM's `find` and `update` spend longer on building one than
// PostgreSQL does on running it.

type Entity<Row> = new () => Row;

const selects = new WeakMap<EntityMetadata, string>();

/** Whole rows, by what follows `WHERE`. */
export function selectRows<Row extends object>(
  sql: Sql,
  entity: Entity<Row>,
  clauses: string,
  parameters: readonly unknown[],
): Promise<Row[]> {
  return sql.query(`${selectOf(metadataOf(sql, entity))} WHERE ${clauses}`, parameters);
}

/** The first of them, if there is one. */
export async function selectRow<Row extends object>(
  sql: Sql,
  entity: Entity<Row>,
  clauses: string,
  parameters: readonly unknown[],
): Promise<Row | null> {
  const [row] = await selectRows(sql, entity, clauses, parameters);
  return row ?? null;
}

/** Changes the row with this key. A change that is `undefined` is left out. */
export async function updateRow<Row extends object>(
  sql: Writer,
  entity: Entity<Row>,
  key: string,
  changes: Partial<NoInfer<Row>>,
): Promise<void> {
  const { tableName, columns, primaryColumns } = metadataOf(sql, entity);
  const parameters: unknown[] = [key];
  const assignments: string[] = [];
  for (const { propertyName, databaseName, type } of columns) {
    const value = changes[propertyName as keyof Row];
    if (value === undefined) continue;
    parameters.push(
      (type === 'json' || type === 'jsonb') && value !== null ? JSON.stringify(value) : value,
    );
    assignments.push(`"${databaseName}" = $${parameters.length}`);
  }
  if (assignments.length === 0) return;
  const { databaseName } = present(primaryColumns[0]);
  const statement = `UPDATE ${tableName} SET ${assignments.join()} WHERE ${databaseName} = $1`;
  await sql.write(statement, parameters);
}

function metadataOf(sql: Sql, entity: Entity<object>): EntityMetadata {
  return sql.manager.dataSource.getMetadata(entity);
}

function selectOf(metadata: EntityMetadata): string {
  let select = selects.get(metadata);
  if (select === undefined) {
    const list = metadata.columns.map((one) => `"${one.databaseName}" AS "${one.propertyName}"`);
    select = `SELECT ${list.join()} FROM ${metadata.tableName}`;
    selects.set(metadata, select);
  }
  return select;
}
