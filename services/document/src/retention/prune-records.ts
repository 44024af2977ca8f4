import { Injectable } from '@nestjs/common';
import { PruneSweep } from '#libs/messaging';

/** The daily allowances count rows, so deleting a file must not free its row within the day. */
const IS_SPENT = `deleted_at < now() - interval '24 hours'
  AND NOT EXISTS (SELECT FROM erasure WHERE erasure.id = spent.id)`;

/** In this order, since each waits for those before it. A file's cuts go with it. */
const STATEMENTS = [
  `DELETE FROM print_file WHERE id = ANY(ARRAY(
     SELECT id FROM print_file spent WHERE ${IS_SPENT} AND cut_from IS NULL
     LIMIT $1 FOR UPDATE SKIP LOCKED
   )) RETURNING 1`,
  `DELETE FROM document WHERE id = ANY(ARRAY(
     SELECT id FROM document spent
     WHERE ${IS_SPENT} AND NOT EXISTS (SELECT FROM print_file WHERE document_ids @> ARRAY[spent.id])
     LIMIT $1 FOR UPDATE SKIP LOCKED
   )) RETURNING 1`,
  `DELETE FROM hold WHERE (order_no, file_id) IN (
     SELECT order_no, file_id FROM hold
     WHERE ended_at < now() - interval '24 hours'
       AND NOT EXISTS (SELECT FROM print_file WHERE id = file_id)
     LIMIT $1 FOR UPDATE SKIP LOCKED
   ) RETURNING 1`,
];

/** Forgets documents, print files and holds a day after their files were deleted. */
@Injectable()
export class PruneRecords extends PruneSweep {
  protected readonly statements = STATEMENTS;
}
