import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  Documents,
  PreviewSize,
  PrintOrderEnded,
  Refusal,
  toDate,
  toTimestamp,
} from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import { eventually } from '#test/eventually';
import type { RunningService } from '#test/service';
import { pdfOf } from './fixtures.js';
import { type Customer, Shop } from './shop.js';

export const DAY_MS = 86_400_000;
const SETTINGS = { SWEEP_INTERVAL_MS: '20', MAX_DOCUMENTS_PER_DAY: '20', PDF_WORKERS: '1' };
export const FILE_DELETED = { code: 'file_deleted' };

export const shop = new Shop();
export let replica: RunningService;
export let pdf: Buffer;

beforeAll(async () => {
  await shop.open();
  replica = await shop.start(SETTINGS);
  await shop.start(SETTINGS);
  pdf = await pdfOf(['a', 'b']);
});
afterAll(() => shop.bed.close());

export const sql = (statement: string, ...values: unknown[]) =>
  replica.database.query(statement, values);
export const hold = (fileId: string, orderNo: string) =>
  shop.bed.bus.call(Documents.holdPrintFile, { fileId, orderNo });
export const end = (fileId: string, orderNo: string, at = new Date()) =>
  shop.bed.deliver(replica, PrintOrderEnded, { fileId, orderNo, endedAt: toTimestamp(at) });
export const remove = ({ identity }: Customer, value: string, kind = 'documentId' as const) =>
  shop.bed.bus.call(Documents.deleteFiles, { customer: identity, subject: { case: kind, value } });
export const cut = (fileId: string) =>
  shop.bed.bus.demand(Documents.cutPrintFile, { fileId, skip: 1 }, { timeoutMs: 50_000 });
export const sign = (fileId: string) => shop.bed.bus.call(Documents.signDownload, { fileId });
export const preview = ({ identity }: Customer, kind: 'documentId' | 'fileId', value: string) =>
  shop.bed.bus.demand(
    Documents.preview,
    {
      customer: identity,
      subject: { case: kind, value },
      firstPage: 1,
      count: 1,
      size: PreviewSize.SMALL,
    },
    { timeoutMs: 50_000 },
  );
export const expire = (...ids: string[]) =>
  sql(`UPDATE document SET expires_at = now() WHERE id = ANY($1)`, ids);
export const expiryOf = async (customer: Customer, id: string) =>
  toDate((await customer.outcome(id)).expiresAt);

/** Every file and folder in the store that is named after one of the ids, or is under one. */
export const storedOf = (...ids: string[]) =>
  readdirSync(shop.filesDir, { recursive: true, encoding: 'utf8' })
    .filter((path) => ids.some((id) => path.includes(id)))
    .sort();
export const untilErased = (...ids: string[]) =>
  eventually(() => expect(storedOf(...ids)).toEqual([]));

export function plant(path: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, 'x');
  return path;
}

/** A customer with one print file of some new documents. */
export async function quoted(documents = 1) {
  const customer = shop.customer();
  const ids: string[] = [];
  while (ids.length < documents) ids.push((await customer.add(pdf)).id);
  const file = await customer.print(...ids.map((id): [string, number] => [id, 1]));
  return { customer, ids, id: ids[0], file, fileId: file.fileId, orderNo: randomUUID() };
}

/** Returns once a sweep has dealt with everything that had expired before. */
export async function untilSwept() {
  const customer = shop.customer();
  const { id } = await customer.start(10);
  await expire(id);
  await eventually(async () => expect(await customer.get(id)).toBeInstanceOf(Refusal));
}

export const untilWaiting = (tx: Transaction, count: number) =>
  eventually(async () => {
    await tx.query('SELECT pg_stat_clear_snapshot()');
    const waiting = await tx.query(
      `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
    );
    expect(waiting).toHaveLength(count);
  });

export async function endGrace(...ids: string[]) {
  await sql(
    `UPDATE erasure SET created_at = now() - interval '46 minutes', due_at = now() WHERE id = ANY($1)`,
    ids,
  );
  await eventually(async () => {
    expect(await sql('SELECT FROM erasure WHERE id = ANY($1)', ids)).toEqual([]);
  });
}
