import { randomBytes } from 'node:crypto';
import { present, type Refusal } from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';
import { sha256 } from '#libs/runtime';
import type { Target } from '../audit/audit.queries.js';
import { canonicalJson, judgeConfirmation, type Standing } from './confirmation.rules.js';

/** All that a confirmation is bound to. */
export interface Intent {
  readonly staff: { readonly id: string };
  readonly action: string;
  readonly target: Target;
  readonly input: object;
  readonly effect?: object;
}

export async function issueConfirmation(
  sql: Sql,
  intent: Intent,
  ttlSeconds: number,
): Promise<{ confirmation: string; expiresAt: Date }> {
  const confirmation = randomBytes(32).toString('base64url');
  const [row] = await sql.query<{ expiresAt: Date }>(
    `INSERT INTO confirmation (hash, staff_id, request_hash, expires_at)
     VALUES ($1, $2, $3, now() + make_interval(secs => $4)) RETURNING expires_at AS "expiresAt"`,
    [sha256(confirmation), intent.staff.id, hashOf(intent), ttlSeconds],
  );
  return { confirmation, expiresAt: present(row).expiresAt };
}

/** Of simultaneous requests on any replicas, one gets the lock and the rest then find it used. */
export async function spendConfirmation(
  tx: Transaction,
  intent: Intent,
  confirmation: string,
): Promise<Refusal | undefined> {
  const hash = sha256(confirmation);
  const [standing] = await tx.query<Standing>(
    `SELECT request_hash = $3 AS matches, used_at IS NOT NULL AS used, expires_at <= now() AS expired
     FROM confirmation WHERE hash = $1 AND staff_id = $2 FOR UPDATE`,
    [hash, intent.staff.id, hashOf(intent)],
  );
  const refusal = judgeConfirmation(standing);
  if (!refusal) await tx.query('UPDATE confirmation SET used_at = now() WHERE hash = $1', [hash]);
  return refusal;
}

/** Only a hash is kept, since the input may hold a secret. */
function hashOf({ action, target, input, effect }: Intent): Buffer {
  return sha256(canonicalJson({ action, target, input, effect }));
}
