import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Restores1798800000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE TABLE restore (at timestamptz PRIMARY KEY DEFAULT now())');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE restore');
  }
}
