import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Payments1798200000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE merchant (
        mch_id             text PRIMARY KEY,
        tenant_id          text NOT NULL,
        serial             text NOT NULL,
        sealed_private_key bytea NOT NULL,
        sealed_api_v3_key  bytea NOT NULL,
        revision           uuid NOT NULL,
        UNIQUE (mch_id, tenant_id)
      );

      CREATE TABLE wechat_key (
        mch_id         text NOT NULL REFERENCES merchant,
        key_id         text NOT NULL,
        public_key_pem text NOT NULL,
        PRIMARY KEY (mch_id, key_id)
      );

      CREATE TABLE app (
        app_id        text PRIMARY KEY,
        tenant_id     text NOT NULL,
        mch_id        text NOT NULL,
        sealed_secret bytea NOT NULL,
        registered_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        -- An app never collects into another tenant's account.
        FOREIGN KEY (mch_id, tenant_id) REFERENCES merchant (mch_id, tenant_id)
      );

      CREATE TABLE payment (
        order_no  text PRIMARY KEY,
        tenant_id text NOT NULL,
        state     text NOT NULL CHECK (state IN ('open', 'closing', 'closed', 'paid'))
      );

      CREATE TABLE attempt (
        out_trade_no   text PRIMARY KEY,
        order_no       text NOT NULL REFERENCES payment,
        mch_id         text NOT NULL REFERENCES merchant,
        app_id         text NOT NULL REFERENCES app,
        open_id        text NOT NULL,
        amount_fen     integer NOT NULL CHECK (amount_fen > 0),
        -- json keeps the order of the fields, which jsonb would not.
        request        json NOT NULL,
        prepay_id      text,
        state          text NOT NULL CHECK (state IN ('pending', 'paid', 'closed')),
        transaction_id text UNIQUE,
        paid_at        timestamptz,
        refund_fen     integer NOT NULL DEFAULT 0,
        problem        text,
        watched_since  timestamptz,
        due_at         timestamptz,
        asked_at       timestamptz,
        busy_until     timestamptz,
        created_at     timestamptz NOT NULL DEFAULT now(),
        CHECK ((state = 'paid') = (transaction_id IS NOT NULL)),
        CHECK ((state = 'paid') = (paid_at IS NOT NULL)),
        CONSTRAINT refunds_within_payment
          CHECK (refund_fen BETWEEN 0 AND CASE state WHEN 'paid' THEN amount_fen ELSE 0 END),
        CONSTRAINT payable_is_watched
          CHECK (state <> 'pending' OR prepay_id IS NULL OR due_at IS NOT NULL)
      );
      CREATE INDEX attempt_of_order ON attempt (order_no);
      CREATE UNIQUE INDEX one_payable_attempt ON attempt (order_no) WHERE state = 'pending';
      CREATE INDEX attempt_due ON attempt (due_at) WHERE due_at IS NOT NULL;

      CREATE TABLE refund (
        refund_no     text PRIMARY KEY,
        out_refund_no text NOT NULL UNIQUE,
        order_no      text NOT NULL REFERENCES payment,
        out_trade_no  text NOT NULL REFERENCES attempt,
        tenant_id     text NOT NULL,
        mch_id        text NOT NULL REFERENCES merchant,
        amount_fen    integer NOT NULL CHECK (amount_fen > 0),
        request       json NOT NULL,
        state         text NOT NULL
          CHECK (state IN ('owed', 'processing', 'abnormal', 'closed', 'succeeded')),
        refund_id     text,
        succeeded_at  timestamptz,
        problem       text,
        watched_since timestamptz,
        due_at        timestamptz,
        asked_at      timestamptz,
        busy_until    timestamptz,
        created_at    timestamptz NOT NULL DEFAULT now(),
        CHECK ((state = 'succeeded') = (succeeded_at IS NOT NULL))
      );
      CREATE INDEX refund_of_order ON refund (order_no);
      CREATE INDEX refund_due ON refund (due_at) WHERE due_at IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE refund, attempt, payment, app, wechat_key, merchant');
  }
}
