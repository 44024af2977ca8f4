import { Controller, Module } from '@nestjs/common';
import type { QueryRunner } from 'typeorm';
import { OrderCompleted as Contract, type StatefulService } from '#libs/contracts';
import { type Database, OnEvent, type Transaction } from '#libs/messaging';
import { StatefulSettings } from '#libs/runtime';
import type { ServiceDefinition } from '#libs/service';

/** A real event, with the one consumer that these tests run. */
export type OrderCompleted = Contract;
export const OrderCompleted: typeof Contract = { ...Contract, consumers: ['settlement'] };

/** It has no unique key, so a handler that commits twice shows as two rows. */
class Effects1798200000001 {
  up = (runner: QueryRunner) => runner.query('CREATE TABLE effect (order_no text NOT NULL)');
  down = (runner: QueryRunner) => runner.query('DROP TABLE effect');
}

export function serviceWith(
  name: StatefulService,
  ...controllers: (new () => object)[]
): ServiceDefinition {
  @Module({ controllers })
  class FixtureModule {}

  const schema = { entities: [], migrations: [Effects1798200000001] };
  return { name, module: FixtureModule, settings: StatefulSettings, schema };
}

export const producer = serviceWith('order');

/** Writes one effect for each event, and then runs the hook in the same transaction. */
export function consumer(hook?: (event: OrderCompleted, tx: Transaction) => unknown) {
  @Controller()
  class WriteEffect {
    @OnEvent(OrderCompleted)
    async handle(event: OrderCompleted, tx: Transaction) {
      await tx.query('INSERT INTO effect VALUES ($1)', [event.orderNo]);
      await hook?.(event, tx);
    }
  }
  return serviceWith('settlement', WriteEffect);
}

export function completed(orderNo: string) {
  const where = { tenantId: 't', storeId: 's', machineId: 'm' };
  return { orderNo, ...where, earningType: 'coins', deliveredFen: 100, shares: [] };
}

export function emit(database: Database, ...orderNos: string[]) {
  return database.transaction((tx) => {
    for (const orderNo of orderNos) tx.emit(OrderCompleted, completed(orderNo));
  });
}

export async function effects(database: Database) {
  const rows = await database.query<{ order_no: string }>('SELECT order_no FROM effect');
  return rows.map((row) => row.order_no).sort();
}

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}
