import type { MigrationInterface, QueryRunner } from 'typeorm';

/** An event takes along the ids for its consumers' logs, and the span that emitted it. */
export class OutboxHandover1798800000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE outbox ADD baggage text, ADD traceparent text');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE outbox DROP baggage, DROP traceparent');
  }
}
