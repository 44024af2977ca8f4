import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ForgottenRefunds1798800000003 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE refund ADD forgotten_fen integer NOT NULL DEFAULT 0
        CHECK (forgotten_fen >= 0 AND forgotten_fen < amount_fen)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE refund DROP forgotten_fen');
  }
}
