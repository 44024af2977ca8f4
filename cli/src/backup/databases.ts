import pg from 'pg';

// These run on a connection to another database of the same server.

/** Held until the connection ends. */
export async function lockRestores(server: pg.Client): Promise<void> {
  const locked = await server.query(
    `SELECT WHERE pg_try_advisory_lock(hashtext('scanvend restore'))`,
  );
  if (!locked.rowCount) throw new Error('Another restore is running on this server.');
}

export async function refuseIfInUse(server: pg.Client, database: string): Promise<void> {
  const { rows } = await server.query<{ usename: string }>(
    `SELECT DISTINCT usename FROM pg_stat_activity
     WHERE datname = $1 AND usename IS NOT NULL ORDER BY usename`,
    [database],
  );
  if (rows.length === 0) return;
  const users = rows.map(({ usename }) => usename).join(', ');
  throw new Error(`Stop every service first. The database ${database} is in use by ${users}.`);
}

export async function dropDatabase(server: pg.Client, database: string): Promise<void> {
  await server.query(`DROP DATABASE IF EXISTS ${pg.escapeIdentifier(database)}`);
}

export async function createDatabase(server: pg.Client, database: string): Promise<void> {
  const name = pg.escapeIdentifier(database);
  await server.query(`CREATE DATABASE ${name} TEMPLATE template0 ENCODING 'UTF8'`);
}

/** In one step. Returns the new name of the database that gave way, if there was one. */
export async function replaceDatabase(
  server: pg.Client,
  database: string,
  replacement: string,
): Promise<string | undefined> {
  const found = await server.query('SELECT FROM pg_database WHERE datname = $1', [database]);
  const stamp = new Date().toISOString().slice(0, 19).replace(/\D/g, '');
  const kept = found.rowCount ? `before_${stamp}_${database}` : undefined;
  const rename = (from: string, to: string): string =>
    `ALTER DATABASE ${pg.escapeIdentifier(from)} RENAME TO ${pg.escapeIdentifier(to)};`;

  // The statements of one query are one transaction.
  await server.query(`${kept ? rename(database, kept) : ''} ${rename(replacement, database)}`);
  return kept;
}
