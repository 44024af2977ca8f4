import {
  type Fields,
  type ListWalletEntriesRequest,
  present,
  type StaffNote,
  toTimestamp,
  WalletMoved,
} from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';
import { type Change, type Coins, credit, type Lot, type Move } from './lot.rules.js';
import { type Wallet, WALLET_COLUMNS } from './wallet.queries.js';

/** Why a wallet changes. */
export interface Cause {
  readonly orderNo?: string;
  readonly grantId?: string;
  readonly note?: Fields<StaffNote>;
}

export interface Entry extends Move {
  readonly id: string;
  readonly tenantId: string;
  readonly walletId: string;
  readonly position: number;
  readonly orderNo: string | null;
  readonly note: Fields<StaffNote> | null;
  readonly at: Date;
}

const COLUMNS = `id, tenant_id AS "tenantId", wallet_id AS "walletId", position, kind,
  available_coins AS "availableCoins", frozen_coins AS "frozenCoins", value_fen AS "valueFen",
  order_no AS "orderNo", note, at`;

/** The only way in which a balance changes, so it never does without an entry. It needs the lock. */
export async function changeWallet(
  tx: Transaction,
  wallet: Wallet,
  { lots, moves }: Change,
  cause: Cause,
): Promise<Wallet> {
  if (lots.length > 0) await saveLots(tx, lots);
  for (const move of moves) announceEntry(tx, await insertEntry(tx, wallet, move, cause));

  const total = (key: Exclude<keyof Move, 'kind'>): number =>
    moves.reduce((sum, move) => sum + move[key], 0);
  const [changed] = await tx.query<Wallet>(
    `UPDATE wallet SET available_coins = available_coins + $2, frozen_coins = frozen_coins + $3,
                       value_fen = value_fen + $4
     WHERE id = $1 RETURNING ${WALLET_COLUMNS}`,
    [wallet.id, total('availableCoins'), total('frozenCoins'), total('valueFen')],
  );
  return present(changed);
}

/** It needs the lock. */
export async function addLot(
  tx: Transaction,
  wallet: Wallet,
  kind: 'top_up' | 'grant',
  coins: Coins,
  cause: Cause,
): Promise<Wallet> {
  const boughtBy = kind === 'top_up' ? present(cause.orderNo) : null;
  await tx.query(
    `INSERT INTO wallet_lot (wallet_id, order_no, paid_coins, bonus_coins, value_fen)
     VALUES ($1, $2, $3, $4, $5)`,
    [wallet.id, boughtBy, coins.paidCoins, coins.bonusCoins, coins.valueFen],
  );
  return changeWallet(tx, wallet, { lots: [], moves: [credit(kind, coins)] }, cause);
}

/** The books hear only of what changes the value. */
export function announceEntry(tx: Transaction, entry: Entry): void {
  const { id: entryId, tenantId, walletId, valueFen } = entry;
  if (valueFen === 0) return;
  const orderNo = present(entry.orderNo);
  const movedAt = toTimestamp(entry.at);
  tx.emit(WalletMoved, { entryId, tenantId, walletId, orderNo, valueFen, movedAt });
}

export function listEntries(
  sql: Sql,
  { walletId, beforePosition, limit }: ListWalletEntriesRequest,
): Promise<Entry[]> {
  return sql.query(
    `SELECT ${COLUMNS} FROM wallet_entry
     WHERE wallet_id = $1 AND ($2::bigint IS NULL OR position < $2)
     ORDER BY position DESC LIMIT $3`,
    [walletId, beforePosition ?? null, limit],
  );
}

export function valuedEntriesOf(sql: Sql, orderNo: string): Promise<Entry[]> {
  return sql.query(
    `SELECT ${COLUMNS} FROM wallet_entry WHERE order_no = $1 AND value_fen <> 0 ORDER BY position`,
    [orderNo],
  );
}

/** Twins take turns from here on, even if they name different wallets or one that is not there. */
export async function claimGrant(
  tx: Transaction,
  tenantId: string,
  grantId: string,
): Promise<Entry | undefined> {
  const key = [tenantId, grantId];
  await tx.query('SELECT pg_advisory_xact_lock(hashtext($1), hashtext($2))', key);
  const [earlier] = await tx.query<Entry>(
    `SELECT ${COLUMNS} FROM wallet_entry WHERE tenant_id = $1 AND grant_id = $2`,
    key,
  );
  return earlier;
}

async function insertEntry(
  tx: Transaction,
  { id, tenantId }: Wallet,
  { kind, availableCoins, frozenCoins, valueFen }: Move,
  { orderNo, grantId, note }: Cause,
): Promise<Entry> {
  const who = note && { staffId: note.staffId, staffName: note.staffName, reason: note.reason };
  const [entry] = await tx.query<Entry>(
    `INSERT INTO wallet_entry (wallet_id, position, tenant_id, kind, available_coins, frozen_coins,
                               value_fen, order_no, grant_id, note, at)
     VALUES ($1, (SELECT coalesce(max(position), 0) + 1 FROM wallet_entry WHERE wallet_id = $1),
             $2, $3, $4, $5, $6, $7, $8, $9, $10)
     RETURNING ${COLUMNS}`,
    [
      id,
      tenantId,
      kind,
      availableCoins,
      frozenCoins,
      valueFen,
      orderNo ?? null,
      grantId ?? null,
      who ? JSON.stringify(who) : null,
      new Date(),
    ],
  );
  return present(entry);
}

async function saveLots(tx: Transaction, lots: readonly Lot[]): Promise<void> {
  await tx.query(
    `UPDATE wallet_lot SET paid_coins = "paidCoins", bonus_coins = "bonusCoins",
                           value_fen = "valueFen", bonus_out = "bonusOut", refunded = lot.refunded
     FROM json_to_recordset($1) AS lot (
       id integer, "paidCoins" integer, "bonusCoins" integer, "valueFen" integer,
       "bonusOut" integer, refunded boolean)
     WHERE wallet_lot.id = lot.id`,
    [JSON.stringify(lots)],
  );
}
