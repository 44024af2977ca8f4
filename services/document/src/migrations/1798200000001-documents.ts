import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Documents1798200000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE document (
        id              text PRIMARY KEY,
        app_id          text NOT NULL,
        open_id         text NOT NULL,
        name            text NOT NULL,
        status          text NOT NULL DEFAULT 'uploading'
                        CHECK (status IN ('uploading', 'converting', 'ready', 'refused')),
        pages           integer CHECK (pages > 0),
        pdf_bytes       integer CHECK (pdf_bytes > 0),
        refusal_code    text,
        refusal_message text,
        attempts        integer NOT NULL DEFAULT 0,
        next_attempt_at timestamptz,
        created_at      timestamptz NOT NULL DEFAULT now(),
        completed_at    timestamptz,
        CHECK ((status = 'uploading') = (completed_at IS NULL)),
        CHECK ((status = 'converting') = (next_attempt_at IS NOT NULL)),
        CHECK ((status = 'ready') = (pages IS NOT NULL AND pdf_bytes IS NOT NULL)),
        CHECK ((status = 'refused') = (refusal_code IS NOT NULL AND refusal_message IS NOT NULL))
      );
      CREATE INDEX document_of_customer ON document (app_id, open_id, created_at);
      CREATE INDEX document_uploading ON document (created_at) WHERE status = 'uploading';
      CREATE INDEX document_converting ON document (app_id, open_id, completed_at)
        WHERE status = 'converting';

      -- The row is written before the file, so that no file is ever without one.
      CREATE TABLE print_file (
        id          text PRIMARY KEY,
        app_id      text,
        open_id     text,
        items       jsonb,
        cut_from    text REFERENCES print_file,
        impressions integer NOT NULL CHECK (impressions > 0),
        sha256      text CHECK (sha256 ~ '^[0-9a-f]{64}$'),
        created_at  timestamptz NOT NULL DEFAULT now(),
        -- A customer asked for it, or it is the end of another.
        CHECK (num_nonnulls(app_id, open_id, items) = CASE WHEN cut_from IS NULL THEN 3 ELSE 0 END)
      );
      CREATE INDEX print_file_of_customer ON print_file (app_id, open_id, created_at);
      CREATE INDEX print_file_cuts ON print_file (cut_from) WHERE cut_from IS NOT NULL;
      CREATE INDEX print_file_unfinished ON print_file (created_at) WHERE sha256 IS NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE print_file, document');
  }
}
