import { randomUUID } from 'node:crypto';
import {
  type Fields,
  type ListWalletsRequest,
  present,
  toTimestamp,
  type WalletScope,
  type WalletView,
} from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';
import type { Balance, Portion } from './lot.rules.js';
import type { Load, SourcedLot } from './wallet.rules.js';

/** There is one wallet for each. The system's name only comes along. */
export interface Owner {
  readonly tenantId: string;
  readonly systemId: string;
  readonly systemName: string;
  readonly appId: string;
  readonly openId: string;
}

export interface Wallet extends Owner, Balance {
  readonly id: string;
  readonly createdAt: Date;
}

export const WALLET_COLUMNS = `id, tenant_id AS "tenantId", system_id AS "systemId",
  system_name AS "systemName", app_id AS "appId", open_id AS "openId",
  available_coins AS "availableCoins", frozen_coins AS "frozenCoins", value_fen AS "valueFen",
  created_at AS "createdAt"`;

const IN_SCOPE = `($1::text IS NULL OR tenant_id = $1)
  AND ($2::text IS NULL OR (app_id = $2 AND open_id = $3))`;

function parametersOf({ tenantId, customer }: Fields<WalletScope>): unknown[] {
  return [tenantId ?? null, customer?.appId ?? null, customer?.openId ?? null];
}

/** One outside the scope is not found. */
export async function findWallet(
  sql: Sql,
  { scope, walletId }: { scope?: Fields<WalletScope>; walletId: string },
): Promise<Wallet | undefined> {
  const [wallet] = await sql.query<Wallet>(
    `SELECT ${WALLET_COLUMNS} FROM wallet WHERE ${IN_SCOPE} AND id = $4`,
    [...parametersOf(present(scope)), walletId],
  );
  return wallet;
}

export function listWallets(
  sql: Sql,
  { scope, afterId = '', limit, orderNo }: ListWalletsRequest,
): Promise<Wallet[]> {
  return sql.query(
    `SELECT ${WALLET_COLUMNS} FROM wallet
     WHERE ${IN_SCOPE} AND id > $4
       AND ($6::text IS NULL OR (app_id, open_id, tenant_id, system_id) =
         (SELECT app_id, open_id, tenant_id, system_id FROM orders WHERE order_no = $6))
     ORDER BY id LIMIT $5`,
    [...parametersOf(present(scope)), afterId, limit, orderNo],
  );
}

export async function findWalletOf(sql: Sql, owner: Owner): Promise<Wallet | undefined> {
  const [wallet] = await sql.query<Wallet>(
    `SELECT ${WALLET_COLUMNS} FROM wallet
     WHERE tenant_id = $1 AND system_id = $2 AND app_id = $3 AND open_id = $4`,
    [owner.tenantId, owner.systemId, owner.appId, owner.openId],
  );
  return wallet;
}

/**
 * It guards the balance, the lots and the entries. Orders are locked before their wallet, and
 * several orders by their numbers, so that no two transactions wait for each other.
 */
export async function lockWallet(tx: Transaction, walletId: string | null): Promise<Wallet> {
  const [wallet] = await tx.query<Wallet>(
    `SELECT ${WALLET_COLUMNS} FROM wallet WHERE id = $1 FOR NO KEY UPDATE`,
    [walletId],
  );
  if (!wallet) throw new Error(`There is no wallet ${String(walletId)}`);
  return wallet;
}

/** Locks the owner's wallet, which is created if need be. */
export async function openWallet(tx: Transaction, owner: Owner): Promise<Wallet> {
  await tx.query(
    `INSERT INTO wallet (id, tenant_id, system_id, system_name, app_id, open_id)
     VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
    [randomUUID(), owner.tenantId, owner.systemId, owner.systemName, owner.appId, owner.openId],
  );
  return lockWallet(tx, present(await findWalletOf(tx, owner)).id);
}

/** Those with available coins, and those that these portions came from. Oldest first. */
export function lotsOf(
  sql: Sql,
  { id }: Wallet,
  portions: readonly Portion[] = [],
): Promise<SourcedLot[]> {
  return sql.query(
    `SELECT id, order_no AS "orderNo", paid_coins AS "paidCoins", bonus_coins AS "bonusCoins",
            value_fen AS "valueFen", bonus_out AS "bonusOut", refunded, paid_at AS "paidAt",
            (SELECT count(*)::integer FROM refund WHERE refund.order_no = lot.order_no) AS refunds
     FROM wallet_lot AS lot LEFT JOIN orders USING (order_no)
     WHERE (lot.wallet_id = $1 AND paid_coins + bonus_coins > 0) OR id = ANY ($2)
     ORDER BY id`,
    [id, portions.map(({ lotId }) => lotId)],
  );
}

/** Notes on each portion the payment that bought its lot, so that the sale can name its receipts. */
export async function withTopUps(sql: Sql, portions: readonly Portion[]): Promise<Portion[]> {
  const lots = await sql.query<Pick<Portion, 'lotId' | 'topUp'>>(
    `SELECT id AS "lotId",
            json_build_object('orderNo', order_no, 'transactionId', transaction_id) AS "topUp"
     FROM wallet_lot JOIN orders USING (order_no) WHERE id = ANY ($1)`,
    [portions.map(({ lotId }) => lotId)],
  );
  return portions.map((portion) => ({
    ...portion,
    ...lots.find(({ lotId }) => lotId === portion.lotId),
  }));
}

/** With the top-ups that can still be paid or completed, since a payment is never turned away. */
export async function loadOf(sql: Sql, wallet: Wallet): Promise<Load> {
  const [load] = await sql.query<Load>(
    `SELECT ($2 + coalesce(sum(ordered), 0))::integer AS coins,
            ($3 + coalesce(sum(amount_fen), 0))::integer AS "valueFen",
            (count(*) + (SELECT count(*) FROM wallet_lot
                         WHERE wallet_id = $1 AND paid_coins + bonus_coins > 0))::integer AS lots
     FROM orders
     WHERE wallet_id = $1
       AND (fulfilment = 'waiting' OR fulfilment = 'review' AND sale_kind = 'top_up')`,
    [wallet.id, wallet.availableCoins + wallet.frozenCoins, wallet.valueFen],
  );
  return present(load);
}

export function walletView({ appId, openId, createdAt, ...wallet }: Wallet): Fields<WalletView> {
  return { ...wallet, customer: { appId, openId }, createdAt: toTimestamp(createdAt) };
}
