import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Earnings1798200000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE earning (
        order_no     text NOT NULL,
        beneficiary  text NOT NULL,
        earning_type text NOT NULL,
        position     integer NOT NULL,
        name         text NOT NULL,
        amount_fen   integer NOT NULL CHECK (amount_fen >= 0),
        tenant_id    text NOT NULL,
        store_id     text NOT NULL,
        machine_id   text NOT NULL,
        earned_at    timestamptz NOT NULL,
        -- No replay, restart or correction can book an earning twice.
        PRIMARY KEY (order_no, beneficiary, earning_type)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE earning');
  }
}
