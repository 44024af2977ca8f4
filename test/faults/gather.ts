import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { dayOf } from '#libs/contracts';
import { inLanes } from '#test/in-lanes';
import { TENANT } from '../../cli/src/demo/demo-data.js';
import { GaveUp, waitFor } from '../../cli/src/wait-for.js';
import type { Centre } from './centre.js';
import type { Evidence, Output, Reconciliation, Sale, StaffOrder, Wallet } from './evidence.js';
import { isAtRest, markOf } from './evidence.js';
import type { Scene } from './inflict.js';
import type { Played } from './play.js';
import { sidesLogOf, type Stores } from './stores.js';

/** How long the healed platform gets for each of: its machines, its orders and its books. */
const REST_MS = 120_000;
const READING_MS_PER_ORDER = 100;
const LOOK_AGAIN_MS = 1_000;
const READERS = 4;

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
  await inLanes(placed, READERS, (sale) => readMoney(centre, sale));
  await rest('the orders', async () => {
    const moving = placed.filter((sale) => !sale.platform || !isAtRest(sale));
    await inLanes(moving, READERS, async (sale) => {
      signal.throwIfAborted();
      sale.platform = await centre.staff.get<StaffOrder>(`/orders/${sale.orderNo}`);
    });
    return moving.every(isAtRest);
  });

  const days = new Set([dayOf(new Date(visits[0].startedAt)), dayOf(new Date())]);
  let reconciliations: Reconciliation[] = [];
  await rest('a reconciliation with nothing in flight', async () => {
    reconciliations = [];
    for (const date of days) {
      reconciliations.push(await centre.staff.send('POST', '/reconciliations', { date }));
    }
    return reconciliations.every(({ inFlight }) => inFlight === 0);
  });

  // An order that staff stopped is at rest before its machine is, which may only now have had it.
  if (unrest.length === 0) await rest('the machines', () => stores.areIdle());

  const letters = await centre.platformAdmin.get<{ items: object[] }>('/dead-letters');
  unrest.push(...letters.items.map((letter) => `A dead letter: ${JSON.stringify(letter)}`));

  // The outside witnesses come last, so that they show whatever the platform did late.
  await inLanes(placed, READERS, (sale) => readMoney(centre, sale));
  const owners = await readCommandOwners(centre, stores, placed);
  for (const [commandId, sale] of owners) sale.isBoardUnsure ||= stores.unsure.has(commandId);
  return {
    sales,
    faults,
    outputs: [...readPayouts(stores, owners), ...(await readPrintouts(stores, sales))],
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
async function readCommandOwners({ staff }: Centre, { boards }: Stores, sales: Sale[]) {
  const owners = new Map<string, Sale>();
  for (const { board } of boards.values()) {
    const receipts = await staff.list<{ commandId: string; orderNo?: string }>(
      `/boards/${board.view().imei}/receipts`,
    );
    for (const { commandId, orderNo } of receipts) {
      const sale = sales.find((one) => one.orderNo === orderNo);
      if (sale) owners.set(commandId, sale);
    }
  }
  return owners;
}

function readPayouts({ boards }: Stores, owners: Map<string, Sale>): Output[] {
  return [...boards].flatMap(([machine, { board }]) =>
    board.view().payouts.map(({ id, coins }) => ({
      machine,
      source: id,
      units: coins,
      position: owners.get(id)?.position,
    })),
  );
}

async function readPrintouts(stores: Stores, sales: Sale[]): Promise<Output[]> {
  const outputs: Output[] = [];
  for (const [machine, printer] of stores.printers) {
    const sides = readFileSync(sidesLogOf(printer), 'utf8').split('\n');
    for (const source of readdirSync(printer.outputDir)) {
      const file = join(printer.outputDir, source);
      const { stdout } = await execa('pdftotext', [file, '-']);
      const sale = sales.find(({ position }) => stdout.includes(markOf(position)));
      if (sale) sale.reachedPrinterAt ??= statSync(file).mtimeMs;
      const units = sides.filter((line) => line === source).length;
      outputs.push({ machine, source, units, position: sale?.position });
    }
  }
  return outputs;
}

async function readLedger({ staff }: Centre): Promise<Evidence['ledger']> {
  const { accounts } = await staff.get<{ accounts: { account: string; closingFen: number }[] }>(
    `/tenants/${TENANT.id}/months/${dayOf(new Date()).slice(0, 7)}`,
  );
  return Object.fromEntries(accounts.map(({ account, closingFen }) => [account, closingFen]));
}
