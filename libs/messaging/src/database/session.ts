import type { Client, QueryResult } from 'pg';
import type { DataSource, EntityManager, QueryRunner } from 'typeorm';
import type { Writer } from './transaction.js';

/** Each connection keeps a plan for each name. Further statements are planned every time. */
const MAX_NAMES = 500;

const LOCK_NOT_AVAILABLE = '55P03';

const names = new Map<string, string>();

export interface SessionOptions {
  /** Whether the connection keeps the plans of the statements. */
  readonly keepsPlans?: boolean;
  /** `SET LOCAL` statements. */
  readonly settings?: string;
}

/**
 * One PostgreSQL transaction. It goes straight to the driver, which can keep a statement's plan and
 * send several statements at once, where TypeORM cannot.
 */
export class Session implements Writer {
  readonly manager: EntityManager;
  private readonly writes: Promise<unknown>[] = [];
  /** The first statement that failed. Any error after it only says that the transaction is aborted. */
  private failure?: Error & { code?: string };
  private hasEnded = false;

  private constructor(
    runner: QueryRunner,
    private readonly client: Client,
    private readonly options: SessionOptions,
  ) {
    // TypeORM takes a row lock only within a transaction that it knows of.
    this.manager = Object.assign(runner, { isTransactionActive: true }).manager;
  }

  /** Commits unless the work throws. */
  static async run<T>(
    dataSource: DataSource,
    options: SessionOptions,
    work: (session: Session) => Promise<T>,
  ): Promise<T> {
    const runner = dataSource.createQueryRunner();
    try {
      return await new Session(runner, (await runner.connect()) as Client, options).transact(work);
    } finally {
      await runner.release();
    }
  }

  async query<Row>(text: string, parameters: readonly unknown[] = []): Promise<Row[]> {
    const result = await this.send(text, parameters);
    if (result instanceof Error) throw result;
    return result.rows as Row[];
  }

  write(text: string, parameters: readonly unknown[]): Promise<void> {
    this.writes.push(this.send(text, parameters));
    return Promise.resolve();
  }

  private async transact<T>(work: (session: Session) => Promise<T>): Promise<T> {
    try {
      await this.client.query(`BEGIN; ${this.options.settings ?? ''}`);
      const result = await work(this);
      this.hasEnded = true;
      // A write that the driver could not even send has not aborted the transaction.
      await Promise.all(this.writes);
      if (this.failure) throw this.failure;

      const { command } = await this.client.query('COMMIT');
      if (command !== 'COMMIT') throw new Error('Rolled back: the work swallowed an SQL error');
      return result;
    } catch (error) {
      this.hasEnded = true;
      await this.rollBack();
      throw this.failure ?? error;
    }
  }

  private async rollBack(): Promise<void> {
    // This fails only with the connection, which the pool then drops.
    await this.client.query('ROLLBACK').catch(() => undefined);
    // A kept statement may be spoilt for good: by a migration, or by a value that the driver refused.
    const { failure, options } = this;
    if (options.keepsPlans && failure && failure.code !== LOCK_NOT_AVAILABLE)
      await this.client.end();
  }

  private send(text: string, parameters: readonly unknown[]): Promise<QueryResult | Error> {
    // The connection may be another transaction's by now.
    if (this.hasEnded) throw new Error('The transaction has ended; an await is missing');
    // All that is sent before the work next has to wait goes out in one packet.
    const { stream } = this.client.connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
    const name = this.options.keepsPlans ? nameOf(text) : undefined;
    return this.client
      .query({ name, text, values: [...parameters] })
      .catch((error: unknown) => (this.failure ??= error as Error));
  }
}

function nameOf(text: string): string | undefined {
  if (!names.has(text) && names.size < MAX_NAMES) names.set(text, `s${names.size}`);
  return names.get(text);
}
