import { setTimeout as sleep } from 'node:timers/promises';
import type { Contender, Sale } from './contender.js';
import { type CpuMs, watchCpu } from './cpu.js';
import { connectAgents } from './crowd-agents.js';
import { admitBoards, connectCrowd } from './crowd-boards.js';
import { say, until } from './lifetime.js';
import { notify } from './notification.js';
import { BOARDS, type Platform, type Servers, startPlatform } from './platform.js';
import { profiled } from './profile.js';
import { enterScanVend } from './scanvend.js';
import { earned, prepare, verify } from './sell.js';

const PAY_EVERY_MS = 50;
const ORDERS = 400;
/** So that some orders are under way when the links break. */
const BREAK_AFTER_MS = 2_000;
const GIVE_UP = { everyMs: 250, limitMs: 180_000 };

export interface Crowd {
  readonly boards: number;
  readonly agents: number;
}

export interface ReconnectResult extends Crowd {
  readonly orders: number;
  readonly boardsSeconds: number;
  readonly agentsSeconds: number;
  readonly cpuMs: CpuMs;
}

/** Breaks every link at once while orders are paid. Throws if an order is lost or repeated. */
export async function reconnectAll(servers: Servers, crowd: Crowd): Promise<ReconnectResult> {
  const logins = await admitBoards(servers, crowd.boards - BOARDS);
  const platform = await startPlatform(servers);
  const contender = await enterScanVend('reconnect', platform);
  const breakAgents = await connectAgents(platform, crowd.agents);
  const boards = [...contender.boards, ...(await connectCrowd(platform, logins))];
  await secondsUntilHeard(platform, crowd, new Date(0));
  const sales = await prepare(contender, ORDERS);
  say('Breaking every link');

  const breakAll = async () => {
    await sleep(BREAK_AFTER_MS);
    const readCpu = watchCpu({ ...contender.programs, ...contender.servers });
    const brokenAt = new Date();
    for (const board of boards) board.dropLink();
    await breakAgents();
    return { ...(await secondsUntilHeard(platform, crowd, brokenAt)), cpuMs: readCpu() };
  };
  const [result] = await profiled(contender, 'all', () =>
    Promise.all([breakAll(), paySteadily(contender, sales)]),
  );
  await earned(contender, sales);
  await verify(contender, sales);
  return { ...crowd, ...result, orders: sales.length };
}

/** Customers do not wait for each other, or for the board to be back. */
function paySteadily({ notifyUrl }: Contender, sales: Sale[]) {
  return Promise.all(
    sales.map(async ({ board, notification }, n) => {
      await sleep(n * PAY_EVERY_MS);
      board.paidFor += 1;
      await notify(notifyUrl, notification);
    }),
  );
}

/** Until the services have committed it, and so would sell from each board and printer. */
async function secondsUntilHeard({ database }: Platform, crowd: Crowd, since: Date) {
  // No link opens within a second of the break, so what came earlier came over the old one.
  const after = new Date(since.getTime() + 1_000);
  const time = async (what: keyof Crowd, heard: string) => {
    const isAll = async () => {
      const { rows } = await database.query(`SELECT count(*)::integer FROM ${heard}`, [after]);
      return rows[0].count === crowd[what];
    };
    await until(`all ${crowd[what]} ${what} to be heard`, isAll, GIVE_UP);
    return (Date.now() - since.getTime()) / 1_000;
  };
  const [boardsSeconds, agentsSeconds] = await Promise.all([
    time('boards', 'scanvend_device_command.board WHERE heard_at > greatest($1, will_at)'),
    time('agents', 'scanvend_print_dispatch.agent WHERE heartbeat_at > $1'),
  ]);
  return { boardsSeconds, agentsSeconds };
}
