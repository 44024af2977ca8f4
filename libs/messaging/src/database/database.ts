import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Client } from 'pg';
import type { DataSource, EntityManager } from 'typeorm';
import { Batcher, Log, StatefulSettings } from '#libs/runtime';
import { Activity } from '#libs/telemetry';
import { Changes } from '../changes.js';
import type { NewEvent } from '../outbox/outbox.queries.js';
import { SERVICE_NAME } from '../service-name.js';
import { flush, OpenTransaction } from './open-transaction.js';
import { Session, type SessionOptions } from './session.js';
import type { Sql, Transaction } from './transaction.js';

/** Not the class itself, which would load TypeORM into every program that uses the bus. */
export const DATA_SOURCE = Symbol('DATA_SOURCE');

type Work<T> = (tx: Transaction) => T | Promise<T>;

export interface SharedCommits {
  /** The key names what the work locks, so that one locked row holds up no other work. */
  transaction<T>(key: string, work: Work<T>): Promise<T>;
}

/** Work for a transaction, and the activity that it is logged and traced under. */
interface Piece<T> {
  readonly work: Work<T>;
  readonly activity: Activity;
}

/** Takes events straight from their commit, which saves reading them back. */
export interface Outlet {
  /** How long their rows are left to it. 0 if it cannot send now. */
  readonly leaseMs: number;
  take(events: readonly NewEvent[], isLeased: boolean): void;
}

/** A plan that was made for a small table would go on reading all of it while it grows. */
const BY_INDEX = 'SET LOCAL enable_seqscan = off';

/**
 * Several pieces take their locks in no agreed order. They give way long before PostgreSQL looks
 * for a deadlock, at 1 s, and perhaps ends a customer's transaction for it.
 */
const GIVING_WAY = `${BY_INDEX}; SET LOCAL lock_timeout = '200ms'`;

/** A service's own schema. */
@Injectable()
export class Database implements Sql, OnApplicationShutdown {
  readonly manager: EntityManager;
  /** Set by the relay, which itself needs the database. */
  outlet?: Outlet;

  constructor(
    @Inject(SERVICE_NAME) private readonly service: string,
    @Inject(DATA_SOURCE) private readonly dataSource: DataSource,
    private readonly changes: Changes,
    private readonly settings: StatefulSettings,
    private readonly log: Log,
  ) {
    this.manager = dataSource.manager;
  }

  async query<Row = unknown>(
    statement: string,
    parameters: readonly unknown[] = [],
  ): Promise<Row[]> {
    const runner = this.dataSource.createQueryRunner();
    try {
      const client = (await runner.connect()) as Client;
      return (await client.query(statement, [...parameters])).rows as Row[];
    } finally {
      await runner.release();
    }
  }

  /** Commits whatever the work returns, a refusal too, and rolls back if it throws. */
  transaction<T>(work: Work<T>): Promise<T> {
    return this.inActivity(async (activity) => {
      const [result] = await this.commit([{ work, activity }]);
      return result as T;
    });
  }

  /**
   * One transaction for several pieces, each in its turn. It keeps the plans of their statements,
   * so it is for short work that finds its rows by key.
   */
  together<T>(pieces: readonly Piece<T>[]): Promise<T[]> {
    const settings = pieces.length > 1 ? GIVING_WAY : BY_INDEX;
    return this.commit(pieces, { keepsPlans: true, settings });
  }

  /**
   * Transactions for one busy kind of work, which under load are run `together`. If one piece
   * throws, all are rolled back and run again alone, so work must leave its mark only through `tx`.
   */
  sharedCommits(): SharedCommits {
    const { commitBatch: size, eventConcurrency: concurrency } = this.settings;
    const batcher = new Batcher((pieces: Piece<unknown>[]) => this.together(pieces), {
      size,
      concurrency,
    });
    return {
      transaction: <T>(key: string, work: Work<T>): Promise<T> =>
        this.inActivity((activity) => batcher.add({ work, activity }, key) as Promise<T>),
    };
  }

  async onApplicationShutdown(): Promise<void> {
    await this.dataSource.destroy();
  }

  /** Within the activity in hand, or one of its own. */
  private inActivity<T>(run: (activity: Activity) => Promise<T>): Promise<T> {
    const current = Activity.current();
    if (current) return run(current);

    const activity = Activity.internal(this.service, this.log);
    return activity.run(() => run(activity));
  }

  private async commit<T>(pieces: readonly Piece<T>[], options: SessionOptions = {}): Promise<T[]> {
    const results: T[] = [];
    const parts: OpenTransaction[] = [];
    const { events, leaseMs } = await Session.run(this.dataSource, options, async (sql) => {
      for (const { work, activity } of pieces) {
        const tx = new OpenTransaction(this.service, sql, activity);
        parts.push(tx);
        results.push(await activity.enter(() => work(tx)));
      }
      const lease = this.outlet?.leaseMs ?? 0;
      return { events: await flush(sql, parts, lease), leaseMs: lease };
    });

    if (events.length > 0) this.outlet?.take(events, leaseMs > 0);
    for (const tx of parts) tx.activity.enter(() => this.announce(tx));
    return results;
  }

  private announce({ activity, steps, changes, actions }: OpenTransaction): void {
    for (const { orderNo, name } of steps) activity.noteStep(orderNo, name);
    for (const { contract, key } of changes) {
      void this.takeShortcut(() => this.changes.signal(contract, key));
    }
    for (const action of actions) void this.takeShortcut(action);
  }

  private async takeShortcut(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (err) {
      this.log.warn({ err }, 'An action after a commit failed');
    }
  }
}
