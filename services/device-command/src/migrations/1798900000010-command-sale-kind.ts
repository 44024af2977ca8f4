import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CommandSaleKind1798900000010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Null for the commands of earlier releases, whose requests did not say.
    await runner.query('ALTER TABLE command ADD COLUMN from_wallet boolean');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE command DROP COLUMN from_wallet');
  }
}
