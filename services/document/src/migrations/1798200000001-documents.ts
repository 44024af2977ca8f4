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
        upload_bytes    integer NOT NULL CHECK (upload_bytes > 0),
        original_key    text,
        pdf_key         text,
        format          text,
        pages           integer CHECK (pages > 0),
        pdf_bytes       integer CHECK (pdf_bytes > 0),
        colour_pages    integer[] NOT NULL DEFAULT '{}',
        tinted_pages    integer[] NOT NULL DEFAULT '{}',
        notices         jsonb NOT NULL DEFAULT '[]',
        refusal_code    text,
        refusal_message text,
        attempts        integer NOT NULL DEFAULT 0,
        next_attempt_at timestamptz,
        created_at      timestamptz NOT NULL DEFAULT now(),
        completed_at    timestamptz,
        expires_at      timestamptz NOT NULL,
        deleted_at      timestamptz,
        CHECK (num_nonnulls(completed_at, original_key) = CASE status WHEN 'uploading' THEN 0 ELSE 2 END),
        CHECK ((status = 'converting') = (next_attempt_at IS NOT NULL)),
        CHECK ((status = 'ready') = (num_nonnulls(pdf_key, format, pages, pdf_bytes) = 4)),
        CHECK ((status = 'refused') = (refusal_code IS NOT NULL AND refusal_message IS NOT NULL))
      );
      CREATE INDEX document_of_customer ON document (app_id, open_id, created_at);
      CREATE INDEX document_converting ON document (app_id, open_id, completed_at)
        WHERE status = 'converting' AND deleted_at IS NULL;
      CREATE INDEX document_expiring ON document (expires_at) WHERE deleted_at IS NULL;
      CREATE INDEX document_deleted ON document (deleted_at) WHERE deleted_at IS NOT NULL;

      -- The row is written before the file, so that no file is ever without one.
      CREATE TABLE print_file (
        id           text PRIMARY KEY,
        app_id       text,
        open_id      text,
        recipe       text,
        document_ids text[],
        cut_from     text REFERENCES print_file ON DELETE CASCADE,
        duplex       boolean NOT NULL,
        impressions  integer NOT NULL CHECK (impressions > 0),
        blank_pages  integer[] NOT NULL,
        sha256       text CHECK (sha256 ~ '^[0-9a-f]{64}$'),
        created_at   timestamptz NOT NULL DEFAULT now(),
        deleted_at   timestamptz,
        -- A customer asked for it, or it is the end of another.
        CHECK (num_nonnulls(app_id, open_id, recipe, document_ids)
               = CASE WHEN cut_from IS NULL THEN 4 ELSE 0 END)
      );
      CREATE INDEX print_file_of_customer ON print_file (app_id, open_id, created_at);
      CREATE INDEX print_file_cuts ON print_file (cut_from) WHERE cut_from IS NOT NULL;
      CREATE INDEX print_file_of_document ON print_file USING gin (document_ids)
        WITH (fastupdate = off);
      CREATE INDEX print_file_deleted ON print_file (deleted_at) WHERE deleted_at IS NOT NULL;

      -- Open until its order ends. An end that comes first leaves a row that never opens.
      CREATE TABLE hold (
        order_no text NOT NULL,
        file_id  text NOT NULL,
        ended_at timestamptz,
        PRIMARY KEY (order_no, file_id)
      );
      CREATE INDEX hold_open ON hold (file_id) WHERE ended_at IS NULL;
      CREATE INDEX hold_ended ON hold (ended_at) WHERE ended_at IS NOT NULL;

      -- A deleted document or print file that may still have something in the store.
      CREATE TABLE erasure (
        id         text PRIMARY KEY,
        kind       text NOT NULL CHECK (kind IN ('document', 'print_file')),
        created_at timestamptz NOT NULL DEFAULT now(),
        due_at     timestamptz NOT NULL DEFAULT now(),
        erased     boolean NOT NULL DEFAULT false,
        failures   integer NOT NULL DEFAULT 0
      );
      CREATE INDEX erasure_due ON erasure (due_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE erasure, hold, print_file, document');
  }
}
