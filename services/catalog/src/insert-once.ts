import type { ObjectLiteral } from 'typeorm';
import type { Sql } from '#libs/messaging';

/** False if a row with one of its unique keys exists, which is then left as it is. */
export async function insertOnce<Row extends ObjectLiteral>(
  sql: Sql,
  entity: new () => Row,
  row: NoInfer<Row>,
): Promise<boolean> {
  const insert = sql.manager.createQueryBuilder().insert().into(entity).values(row);
  const result = await insert.orIgnore().returning('id').execute();
  return (result.raw as unknown[]).length > 0;
}
