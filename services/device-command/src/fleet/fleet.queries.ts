import type { CommandCounts, Fields } from '#libs/contracts';
import type { Sql } from '#libs/messaging';
import type { Board } from '../boards/board.entity.js';

export interface BoardFilter {
  readonly tenantId?: string;
  readonly imeis?: readonly string[];
  readonly digits?: string;
  readonly online?: boolean;
  readonly state?: string;
  readonly disabled?: boolean;
  readonly afterImei?: string;
  readonly limit: number;
}

export type Listed = { online: boolean } & Pick<
  Board,
  'imei' | 'tenantId' | 'disabled' | 'state' | 'model' | 'firmware' | 'heardAt'
>;

/** `online` is `isOnline` in SQL. */
export function pageOfBoards(sql: Sql, filter: BoardFilter, silenceMs: number): Promise<Listed[]> {
  const { tenantId, imeis, digits, online, state, disabled, afterImei = '', limit } = filter;
  return sql.query(
    `SELECT imei, tenant_id AS "tenantId", online, disabled, state, model, firmware,
            heard_at AS "heardAt"
     FROM board, LATERAL (
       SELECT journal IS NOT NULL AND heard_at IS NOT NULL
              AND heard_at > greatest(will_at, now() - $9 * interval '1 ms') AS online
     ) AS presence
     WHERE ($1::text IS NULL OR tenant_id = $1)
       AND ($2::text[] IS NULL OR imei = ANY ($2))
       AND ($3::text IS NULL OR strpos(imei, $3) > 0)
       AND ($4::boolean IS NULL OR online = $4)
       AND ($5::text IS NULL OR state = $5)
       AND ($6::boolean IS NULL OR disabled = $6)
       AND imei > $7
     ORDER BY imei LIMIT $8`,
    [tenantId, imeis, digits, online, state, disabled, afterImei, limit, silenceMs],
  );
}

export function findCommonModels(sql: Sql, limit: number): Promise<Pick<Board, 'model'>[]> {
  return sql.query('SELECT model FROM board GROUP BY model ORDER BY count(*) DESC LIMIT $1', [
    limit,
  ]);
}

export interface CountedKind extends Fields<CommandCounts> {
  readonly model: string | null;
  readonly firmware: string | null;
  /** The row is of the whole model, whatever the firmware. */
  readonly isModel: boolean;
}

/** Most sent first. */
export function countByKind(
  sql: Sql,
  tenantId: string | undefined,
  from: Date,
  before: Date,
): Promise<CountedKind[]> {
  return sql.query(
    `WITH counted AS (
       SELECT model, firmware, 0 AS boards, count(*) AS sent,
              count(*) FILTER (WHERE state = 'failed') AS failed,
              count(*) FILTER (WHERE state = 'manual_review') AS unanswered
       FROM command
       WHERE ($1::text IS NULL OR tenant_id = $1) AND first_sent_at >= $2 AND first_sent_at < $3
       GROUP BY model, firmware
       UNION ALL
       SELECT model, firmware, 1, 0, 0, 0 FROM board
       WHERE ($1::text IS NULL OR tenant_id = $1) AND heard_at IS NOT NULL AND NOT disabled
     )
     SELECT model, firmware, grouping(firmware) = 1 AS "isModel",
            sum(boards)::integer AS boards, sum(sent)::integer AS sent,
            sum(failed)::integer AS failed, sum(unanswered)::integer AS unanswered
     FROM counted GROUP BY model, ROLLUP (firmware)
     ORDER BY sum(sent) DESC, model, firmware`,
    [tenantId, from, before],
  );
}
