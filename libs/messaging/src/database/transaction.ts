import type { Message } from '@bufbuild/protobuf';
import type { EntityManager } from 'typeorm';
import type {
  AlertCleared,
  AlertRaised,
  ChangeContract,
  EventContract,
  Fields,
} from '#libs/contracts';

/** The database or a transaction on it. */
export interface Sql {
  readonly manager: EntityManager;
  /** The rows that a statement returns, whatever its verb. */
  query<Row = unknown>(statement: string, parameters?: readonly unknown[]): Promise<Row[]>;
}

export interface Writer extends Sql {
  /**
   * For a statement whose result is of no use. It saves a round trip by travelling with the next
   * one, so it resolves before it has run. If it fails, the transaction does.
   */
  write(statement: string, parameters: readonly unknown[]): Promise<void>;
}

export type Alert = Omit<Fields<AlertRaised>, 'service' | 'raisedAt'>;
export type Recovery = Omit<Fields<AlertCleared>, 'service' | 'clearedAt'>;

/** All that is done through it happens together or not at all. */
export interface Transaction extends Writer {
  /** Puts an event in the outbox. */
  emit<M extends Message>(contract: EventContract<M>, event: Fields<NoInfer<M>>): void;
  /** Adds a step to an order's timeline: a stable name in snake_case, and a phrase for staff. */
  record(orderNo: string, name: string, detail: string): void;
  /** Tells staff that something needs a person. */
  raiseAlert(alert: Alert): void;
  /** Tells staff that it has mended. Each call is an event, so make it only on a change. */
  clearAlerts(recovery: Recovery): void;
  /** Wakes whoever waits for this record, once and after the commit. */
  signalChange(contract: ChangeContract, key: string): void;

  /** For a shortcut or a metric only, such as waking a sweep: a crash after the commit skips it. */
  afterCommit(action: () => unknown): void;
}
