import type { MigrationInterface, QueryRunner } from 'typeorm';

/** The tables that every service with a database has in its own schema. */
export class Messaging1798200000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE outbox (
        id         uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        subject    text NOT NULL,
        body       bytea NOT NULL,
        state      text NOT NULL DEFAULT 'unsent' CHECK (state IN ('unsent', 'sent', 'confirmed')),
        awaiting   text[] NOT NULL, -- the consumers that have not yet confirmed it
        sends      integer NOT NULL DEFAULT 0,
        due_at     timestamptz NOT NULL DEFAULT now(),
        created_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX outbox_due ON outbox (state, due_at);

      CREATE TABLE inbox (
        event_id    uuid PRIMARY KEY,
        recorded_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX inbox_age ON inbox (recorded_at);

      -- Counted here and not by JetStream, which counts each copy apart and outages too.
      CREATE TABLE failed_attempt (
        event_id uuid PRIMARY KEY,
        attempts integer NOT NULL,
        retry_by timestamptz NOT NULL
      );

      CREATE TABLE dead_letter (
        event_id    uuid PRIMARY KEY,
        subject     text NOT NULL,
        body        bytea NOT NULL,
        error       text NOT NULL,
        attempts    integer NOT NULL,
        failed_at   timestamptz NOT NULL DEFAULT now(),
        replayed_at timestamptz
      );
      CREATE INDEX dead_letter_waiting ON dead_letter (failed_at) WHERE replayed_at IS NULL;

      CREATE TABLE timeline_step (
        id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        order_no text NOT NULL,
        name     text NOT NULL,
        detail   text NOT NULL,
        at       timestamptz NOT NULL DEFAULT clock_timestamp()
      );
      CREATE INDEX timeline_step_order ON timeline_step (order_no);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE outbox, inbox, failed_attempt, dead_letter, timeline_step');
  }
}
