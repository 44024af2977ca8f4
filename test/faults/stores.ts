import { EventEmitter } from 'node:events';
import { readFileSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { built } from '#test/built';
import { MERCHANT, SIDE_PRICE_FEN, TENANT } from '../../cli/src/demo/demo-data.js';
import { reservePort } from '../../cli/src/processes/ports.js';
import type { Supervisor } from '../../cli/src/processes/supervisor.js';
import { BASIC_MODEL } from '../../cli/src/servers/printer-model.js';
import { type Printer, startPrinter } from '../../cli/src/servers/printer.js';
import { isHealthy } from '../../cli/src/stack/node-child.js';
import { waitFor } from '../../cli/src/wait-for.js';
import { SimulatedBoard } from '../../sandbox/src/board/simulated-board.js';
import { writeBehaviour } from '../../sandbox/src/printer/behaviour.js';
import { layLine, type Line } from '../printing/line.js';
import { type Centre, SCANVEND, START_MS } from './centre.js';
import * as layout from './layout.js';

const ENGINE = join(import.meta.dirname, '../../sandbox/src/printer/engine.ts');
const FIRST_IMEI = 860_000_002_000_001;

export const agentOf = (store: string) => `agent-${store}`;
export const sidesLogOf = ({ dir }: Printer) => join(dir, 'impressions.log');

/** Three stores, set up as their staff would. Each reaches the centre over lines that can be cut. */
export class Stores {
  /** `<store> leased`, `<machine> output` at a first coin or side, and `<machine> receipt`. */
  readonly moments = new EventEmitter();
  /** The code on each machine's sticker. */
  readonly codes = new Map<string, string>();
  readonly printers = new Map<string, Printer>();
  /** `loses` is the type of message that is lost on its way to or from the board. */
  readonly boards = new Map<string, { board: SimulatedBoard; loses?: 'receipt' | 'ack' }>();
  /** The ids of the commands that a board has answered with `unknown`. */
  readonly unsure = new Set<unknown>();
  readonly lines = new Map<string, Line[]>(layout.STORES.map((store) => [store, []]));
  /** Agents that ended by themselves. */
  readonly crashes: string[] = [];
  private readonly watchers: { close(): void }[] = [];

  constructor(
    readonly supervisor: Supervisor,
    private readonly centre: Centre,
    private readonly dir: string,
  ) {
    supervisor.on('died', (name, reason) => {
      if (layout.STORES.map(agentOf).includes(name)) this.crashes.push(reason);
    });
  }

  async open(signal: AbortSignal): Promise<void> {
    const { staff } = this.centre;
    await staff.send('PUT', `/tenants/${TENANT.id}/payout-policy`, layout.PAYOUT_POLICY);
    await staff.send('PUT', `/tenants/${TENANT.id}/print-policy`, layout.PRINT_POLICY);
    for (const store of layout.STORES) {
      const body = { tenantId: TENANT.id, name: store, sharePlanId: 'demo-plan' };
      await staff.send('PUT', `/stores/${store}`, body);
    }
    // All must have ended before `close`, or one could still open what nobody closes.
    const results = await Promise.allSettled([
      this.openArcades(),
      ...layout.STORES.map((store) => this.openPrintShop(store)),
    ]);
    for (const result of results) if (result.status === 'rejected') throw result.reason;
    await waitFor('every machine to come online', () => this.areIdle(), signal, START_MS);
  }

  /** Every machine is online and ready, and has nothing more to do or to say. */
  async areIdle(): Promise<boolean> {
    const { staff } = this.centre;
    const [printers, boards] = await Promise.all([
      staff.list<{ id: string; unavailableReason: string | null; openJobs: number }>('/printers'),
      staff.list<{ imei: string; online: boolean; state: string }>('/boards'),
    ]);
    for (const { id, unavailableReason, openJobs } of printers) {
      if (!this.printers.has(id)) continue;
      if (unavailableReason ?? openJobs) throw new Error(`${id} is ${unavailableReason ?? 'busy'}`);
    }
    for (const [id, { board }] of this.boards) {
      const { imei, connected, unacknowledged } = board.view();
      const known = boards.find((one) => one.imei === imei);
      if (!connected || !known?.online) throw new Error(`${id} is offline`);
      if (known.state !== 'ready') throw new Error(`${id} is known as ${known.state}`);
      if (unacknowledged.length > 0) throw new Error(`${id} is still repeating a receipt`);
    }
    return true;
  }

  close(): void {
    for (const { board } of this.boards.values()) board.stop();
    for (const one of [...this.watchers, ...[...this.lines.values()].flat()]) one.close();
  }

  private async lineTo(store: string, url: string): Promise<string> {
    const { protocol, host } = new URL(url);
    const line = await layLine(`http://${host}`);
    this.lines.get(store)!.push(line);
    return line.url.replace('http:', protocol);
  }

  private async install(id: string, storeId: string, fields: object) {
    const body = { storeId, appId: MERCHANT.appId, name: id, ...fields };
    const { code, secret } = await this.centre.staff.send<{ code: string; secret: string }>(
      'PUT',
      `/machines/${id}`,
      body,
    );
    this.codes.set(id, code);
    return secret;
  }

  private async openArcades(): Promise<void> {
    for (const [index, { id, store }] of layout.BOARDS.entries()) {
      const imei = String(FIRST_IMEI + index);
      const secret = await this.install(id, store, { kind: 'arcade', imei, offers: layout.OFFERS });
      const isLost = (type?: string) => type !== undefined && this.boards.get(id)?.loses === type;
      const board = new SimulatedBoard({
        imei,
        secret,
        mqttUrl: await this.lineTo(store, this.centre.mqttUrl),
        dir: join(this.dir, id),
        tap: {
          connected() {},
          disconnected() {},
          hears: (_payload, message) => !isLost(message?.t),
          says: ({ t, id: commandId, code }) => {
            if (code === 'unknown') this.unsure.add(commandId);
            if (t === 'receipt') this.moments.emit(`${id} receipt`);
            return !isLost(t);
          },
          dropped: ({ counted }) => {
            if (counted === 1) this.moments.emit(`${id} output`);
          },
        },
      });
      board.adjust({ coinMs: layout.COIN_MS });
      this.boards.set(id, { board });
    }
  }

  private async openPrintShop(store: string): Promise<void> {
    const agentId = agentOf(store);
    const { code } = await this.centre.staff.send<{ code: string }>('PUT', `/agents/${agentId}`, {
      storeId: store,
      name: agentId,
    });
    const queues: string[] = [];
    for (const { id } of layout.PRINTERS.filter((printer) => printer.store === store)) {
      queues.push('--printer', `${id}=${await this.plugIn(id)}`);
      const binding = { agentId, queueName: id };
      await this.install(id, store, { kind: 'printer', sidePriceFen: SIDE_PRICE_FEN, ...binding });
    }

    const dir = join(this.dir, agentId);
    const url = await this.lineTo(store, this.centre.gatewayUrl);
    const enrol = ['agent', 'enrol', '--dir', dir, '--url', url, '--code', code, ...queues];
    await execa(process.execPath, [SCANVEND, ...enrol]);

    const { HUB_URL } = JSON.parse(readFileSync(join(dir, 'agent.json'), 'utf8'));
    const port = await reservePort();
    await this.supervisor.start({
      name: agentId,
      command: process.execPath,
      args: [SCANVEND, 'agent', 'run', '--dir', dir],
      env: {
        ...layout.AGENT_SETTINGS,
        HUB_URL: await this.lineTo(store, HUB_URL),
        PORT: String(port),
      },
      ready: () => isHealthy(port),
      readyTimeoutMs: START_MS,
    });
    // The agent's first act on a lease is a new file in its journal.
    this.announceNew(`${store} leased`, join(dir, 'journal'), (file) => file.split('.')[0]);
  }

  private async plugIn(id: string): Promise<string> {
    const printer = await startPrinter(this.supervisor, {
      name: id.replace('printer-', ''),
      dir: join(this.dir, id),
      port: await reservePort(),
      engineArgs: [built(ENGINE)],
      model: BASIC_MODEL,
    });
    this.printers.set(id, printer);
    writeBehaviour(printer.dir, { impressionMs: layout.SIDE_MS });
    const log = sidesLogOf(printer);
    writeFileSync(log, '');
    this.announceNew(`${id} output`, log, () => readFileSync(log, 'utf8').split('\n').at(-2));
    return printer.uri;
  }

  /** Announces the moment whenever a change under the path is about another job than any before. */
  private announceNew(moment: string, path: string, jobOf: (file: string) => string | undefined) {
    const seen = new Set<string | undefined>([undefined]);
    const watcher = watch(path, (_event, file) => {
      const job = jobOf(file ?? '');
      if (!seen.has(job)) this.moments.emit(moment);
      seen.add(job);
    });
    this.watchers.push(watcher);
  }
}
