import type pg from 'pg';
import type { Board } from './board.js';
import type { Notification } from './notification.js';

/** An order that its customer has paid, and of which the contender has not heard so yet. */
export interface Sale {
  readonly orderNo: string;
  readonly board: Board;
  readonly notification: Notification;
}

/** A program that sells coins, as far as the driver needs to know it. */
export interface Contender {
  readonly name: string;
  readonly boards: readonly Board[];
  readonly notifyUrl: string;
  readonly database: pg.Client;
  /** A table with a row for each share of a sale: `order_no` and `amount_fen`. */
  readonly earnings: string;
  /** By name: the contender's own processes, and the servers that it uses. */
  readonly programs: Record<string, number>;
  readonly servers: Record<string, number>;
  /** One order for each entry. */
  prepare(boards: readonly Board[]): Promise<Sale[]>;
  /** Waits for the work that follows a sale's earnings, and checks what is particular to it. */
  finish(orderNos: string[]): Promise<void>;
}
