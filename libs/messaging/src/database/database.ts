import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Subject } from 'rxjs';
import type { DataSource, EntityManager } from 'typeorm';
import { present } from '#libs/contracts';
import { Log } from '#libs/runtime';
import { Activity } from '#libs/telemetry';
import { Changes } from '../changes.js';
import { SERVICE_NAME } from '../service-name.js';
import { OpenTransaction, queryRows } from './open-transaction.js';
import type { Sql, Transaction } from './transaction.js';

/** Not the class itself, which would load TypeORM into every program that uses the bus. */
export const DATA_SOURCE = Symbol('DATA_SOURCE');

type Work<T> = (tx: Transaction) => T | Promise<T>;

/** A service's own schema. */
@Injectable()
export class Database implements Sql, OnApplicationShutdown {
  /** Fires after each commit that added to the outbox. */
  readonly emitted = new Subject<void>();
  readonly manager: EntityManager;

  constructor(
    @Inject(SERVICE_NAME) private readonly service: string,
    @Inject(DATA_SOURCE) private readonly dataSource: DataSource,
    private readonly changes: Changes,
    private readonly log: Log,
  ) {
    this.manager = dataSource.manager;
  }

  async query<Row = unknown>(statement: string, parameters?: readonly unknown[]): Promise<Row[]> {
    const runner = this.dataSource.createQueryRunner();
    try {
      return await queryRows<Row>(runner, statement, parameters);
    } finally {
      await runner.release();
    }
  }

  /** Commits whatever the work returns, a refusal too, and rolls back if it throws. */
  transaction<T>(work: Work<T>): Promise<T> {
    const current = Activity.current();
    if (current) return this.commit(work, current);

    const activity = Activity.internal(this.service, this.log);
    return activity.run(() => this.commit(work, activity));
  }

  async onApplicationShutdown(): Promise<void> {
    await this.dataSource.destroy();
  }

  private async commit<T>(work: Work<T>, activity: Activity): Promise<T> {
    const [result, tx] = await this.dataSource.transaction(async ({ queryRunner }) => {
      const open = new OpenTransaction(this.service, present(queryRunner), activity);
      const value = await work(open);
      await open.flush();
      return [value, open] as const;
    });

    if (tx.events.length > 0) this.emitted.next();
    for (const { orderNo, name } of tx.steps) activity.noteStep(orderNo, name);
    for (const { contract, key } of tx.changes) {
      void this.takeShortcut(() => this.changes.signal(contract, key));
    }
    for (const action of tx.actions) void this.takeShortcut(action);
    return result;
  }

  private async takeShortcut(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (err) {
      this.log.warn({ err }, 'An action after a commit failed');
    }
  }
}
