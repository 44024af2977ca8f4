import type { Sql, Transaction } from '#libs/messaging';
import type { SigningKey } from '../wechat/signature.js';
import { WeChatKey } from './merchant.entity.js';

/** Books the retry at once, so that a download which fails or is cut short needs to write nothing. */
export function claimDueMerchants(
  sql: Sql,
  limit: number,
  retryMs: number,
): Promise<{ mchId: string }[]> {
  return sql.query(
    `WITH due AS MATERIALIZED (
       SELECT mch_id AS key FROM merchant WHERE certificates_due_at <= now()
       ORDER BY certificates_due_at LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED
     )
     UPDATE merchant SET certificates_due_at = now() + $2 * interval '1 ms'
     FROM due WHERE mch_id = due.key RETURNING mch_id AS "mchId"`,
    [limit, retryMs],
  );
}

/** False if any replica has begun a download for this merchant within the gap. */
export async function claimDownload(sql: Sql, mchId: string, gapMs: number): Promise<boolean> {
  const claimed = await sql.query(
    `UPDATE merchant SET certificates_asked_at = now()
     WHERE mch_id = $1 AND coalesce(certificates_asked_at + $2 * interval '1 ms' <= now(), true)
     RETURNING mch_id`,
    [mchId, gapMs],
  );
  return claimed.length > 0;
}

export async function storeCertificates(
  tx: Transaction,
  mchId: string,
  certificates: readonly SigningKey[],
  refreshInMs: number,
): Promise<void> {
  await tx.query(
    `UPDATE merchant
     SET revision = gen_random_uuid(), certificates_due_at = now() + $2 * interval '1 ms'
     WHERE mch_id = $1`,
    [mchId, refreshInMs],
  );
  await replaceKeys(tx, mchId, 'certificate', certificates);
}

/** The others of that kind last as long as something that they have signed could still be fresh. */
export async function replaceKeys(
  tx: Transaction,
  mchId: string,
  kind: SigningKey['kind'],
  keys: readonly SigningKey[],
): Promise<void> {
  await tx.query(
    `UPDATE wechat_key SET expires_at = least(expires_at, now() + interval '10 minutes')
     WHERE mch_id = $1 AND kind = $2`,
    [mchId, kind],
  );
  for (const { id: keyId, publicKey, expiresAt } of keys) {
    const publicKeyPem = publicKey.export({ type: 'spki', format: 'pem' }).toString();
    const row = { mchId, keyId, kind, publicKeyPem, expiresAt };
    await tx.manager.upsert(WeChatKey, row, ['mchId', 'keyId']);
  }
  await tx.query('DELETE FROM wechat_key WHERE mch_id = $1 AND expires_at <= now()', [mchId]);
}
