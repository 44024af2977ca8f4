import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { TENANT } from '../../cli/src/demo/demo-data.js';
import { GaveUp, waitFor } from '../../cli/src/wait-for.js';
import type { Centre } from './centre.js';
import type { Evidence, Output, Reconciliation, Sale, StaffOrder, Wallet } from './evidence.js';
import { isAtRest, MARK } from './evidence.js';
import type { Scene } from './inflict.js';
import type { Played } from './play.js';
import { sidesLogOf, type Stores } from './stores.js';

/** How long the healed platform gets for each of: its machines, its orders and its books. */
const REST_MS = 120_000;
const READING_MS_PER_ORDER = 100;
const LOOK_AGAIN_MS = 1_000;
const READERS = 4;

const beijingDay = (ms: number) => new Date(ms + 8 * 3_600_000).toISOString().slice(0, 10);

/** Waits for everything to come to rest, and then reads each witness. */
export async function gather({ visits, faults }: Played, scene: Scene): Promise<Evidence> {
  const { centre, stores, signal } = scene;
  const unrest: string[] = [];
  const rest = (what: string, check: () => Promise<boolean>) =>
    waitFor(
      what,
      async () => (await check()) || sleep(LOOK_AGAIN_MS, false),
      signal,
      REST_MS + visits.length * READING_MS_PER_ORDER,
    ).catch((error) => {
      if (!(error instanceof GaveUp)) throw error;
      unrest.push(error.message);
    });

  await rest('the machines', () => stores.areIdle());

  const sales: Sale[] = visits.map((visit) => ({ ...visit }));
  const placed = sales.filter(({ orderNo }) => orderNo);
  await forEach(placed, (sale) => readMoney(centre, sale));
  await rest('the orders', async () => {
    const moving = placed.filter((sale) => !sale.platform || !isAtRest(sale));
    await forEach(moving, async (sale) => {
      signal.throwIfAborted();
      sale.platform = await centre.staff.get<StaffOrder>(`/orders/${sale.orderNo}`);
    });
    return moving.every(isAtRest);
  });

  const days = new Set([beijingDay(visits[0].startedAt), beijingDay(Date.now())]);
  let reconciliations: Reconciliation[] = [];
  await rest('a reconciliation with nothing in flight', async () => {
    reconciliations = [];
    for (const date of days) {
      reconciliations.push(await centre.staff.send('POST', '/reconciliations', { date }));
    }
    return reconciliations.every(({ inFlight }) => inFlight === 0);
  });

  const letters = await centre.platformAdmin.get<{ items: object[] }>('/dead-letters');
  unrest.push(...letters.items.map((letter) => `A dead letter: ${JSON.stringify(letter)}`));

  // The outside witnesses come last, so that they show whatever the platform did late.
  await forEach(placed, (sale) => readMoney(centre, sale));
  return {
    sales,
    faults,
    outputs: [...(await readPayouts(centre, stores, placed)), ...(await readPrintouts(stores))],
    counters: [...stores.boards].map(([machine, { board }]) => ({
      machine,
      coins: board.view().out,
    })),
    wallets: await centre.staff.list<Wallet>('/wallets'),
    ledger: await readLedger(centre),
    reconciliations,
    unrest: [...unrest, ...centre.crashes(), ...stores.crashes],
  };
}

async function readMoney({ wechat }: Centre, sale: Sale): Promise<void> {
  if (!sale.payPackage) return;
  const { transactionId, totalFen, refundedFen } = await wechat.payment(sale.payPackage);
  sale.money = { paidFen: transactionId ? totalFen : 0, refundedFen };
}

/** A board knows only a command's id, so the platform's receipts must say whose it was. */
async function readPayouts({ staff }: Centre, stores: Stores, sales: Sale[]): Promise<Output[]> {
  const positions = new Map(sales.map(({ orderNo, position }) => [orderNo, position]));
  const outputs: Output[] = [];
  for (const [machine, { board }] of stores.boards) {
    const { imei, payouts } = board.view();
    const receipts = await staff.list<{ commandId: string; orderNo?: string }>(
      `/boards/${imei}/receipts`,
    );
    for (const { id, coins } of payouts) {
      const orderNo = receipts.find(({ commandId }) => commandId === id)?.orderNo;
      outputs.push({ machine, source: id, units: coins, position: positions.get(orderNo) });
    }
  }
  return outputs;
}

async function readPrintouts(stores: Stores): Promise<Output[]> {
  const outputs: Output[] = [];
  for (const [machine, printer] of stores.printers) {
    const sides = readFileSync(sidesLogOf(printer), 'utf8').split('\n');
    for (const source of readdirSync(printer.outputDir)) {
      const file = join(printer.outputDir, source);
      const { stdout } = await execa('pdftotext', [file, '-']);
      const mark = MARK.exec(stdout);
      const units = sides.filter((line) => line === source).length;
      outputs.push({ machine, source, units, position: mark ? Number(mark[1]) : undefined });
    }
  }
  return outputs;
}

async function readLedger({ staff }: Centre): Promise<Evidence['ledger']> {
  const { accounts } = await staff.get<{ accounts: { account: string; closingFen: number }[] }>(
    `/tenants/${TENANT.id}/months/${beijingDay(Date.now()).slice(0, 7)}`,
  );
  return Object.fromEntries(accounts.map(({ account, closingFen }) => [account, closingFen]));
}

async function forEach<T>(items: T[], work: (item: T) => Promise<void>): Promise<void> {
  const queue = items.values();
  const reader = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: READERS }, reader));
}
