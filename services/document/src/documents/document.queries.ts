import { type Customer, Refusal } from '#libs/contracts';
import type { Sql } from '#libs/messaging';
import type { Key } from '../files/keys.js';
import { isId } from '../id.rules.js';
import { Document } from './document.entity.js';

export const DOCUMENT_NOT_FOUND = Refusal.notFound(
  'document_not_found',
  'There is no such document.',
);

const DOCUMENT_DELETED = Refusal.notFound(
  'document_deleted',
  'The document has been deleted. Upload it again.',
);

export async function findOwnDocument(
  sql: Sql,
  { appId, openId }: Customer,
  id: string,
): Promise<Document | Refusal> {
  const document = isId(id) ? await sql.manager.findOneBy(Document, { id, appId, openId }) : null;
  if (!document) return DOCUMENT_NOT_FOUND;
  return document.deletedAt ? DOCUMENT_DELETED : document;
}

/** Returns whether this copy of the upload is the one that counts. */
export async function markConverting(
  sql: Sql,
  id: string,
  originalKey: Key,
  retentionMs: number,
): Promise<boolean> {
  const rows = await sql.query(
    `UPDATE document
     SET status = 'converting', original_key = $2, completed_at = now(), next_attempt_at = now(),
         expires_at = now() + $3 * interval '1 millisecond'
     WHERE id = $1 AND status = 'uploading' AND deleted_at IS NULL
     RETURNING id`,
    [id, originalKey, retentionMs],
  );
  return rows.length > 0;
}
