// Times the paid coin path. docs/performance.md has the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { ensurePrograms } from '#built/cli/src/system/ensure-programs.js';
import type { Contender } from './contender.js';
import { addOldOrders } from './history.js';
import { interruption, say, scoped } from './lifetime.js';
import { sustainLoad } from './memory-load.js';
import { options } from './options.js';
import { enterPeer, installDbos } from './peer.js';
import { type Servers, startPlatform, startServers } from './platform.js';
import { allowProfiles } from './profile.js';
import { race } from './race.js';
import { reconnectAll } from './reconnect.js';
import { printRace, printReconnect, printVerdicts } from './report.js';
import { enterScanVend } from './scanvend.js';
import { judge } from './targets.js';

const measures = (name: string) => options.measure.includes(name);
const root = mkdtempSync(join(tmpdir(), 'scanvend-bench-'));
let keep = options.keep;

try {
  if (process.platform !== 'linux') throw new Error('It needs Linux, for CPU time and memory.');
  const gigabytes = (totalmem() / 1e9).toFixed(0);
  console.log(
    `${availableParallelism()} × ${cpus()[0].model}, ${gigabytes} GB, Node.js ${process.version}`,
  );
  await ensurePrograms(console.log);
  if (options.profile) allowProfiles(options.profile);

  const figures = await scoped(measureSales);
  if (figures.race) printRace(figures.race);
  const reconnect = measures('reconnect') ? await scoped(measureReconnect) : undefined;
  if (reconnect) printReconnect(reconnect);
  printVerdicts(judge({ ...figures, reconnect, oldOrders: options.oldOrders }));
} catch (error) {
  console.error(interruption.aborted ? 'Stopped.' : error);
  keep ||= !interruption.aborted;
  process.exitCode = 1;
}
if (keep) console.log(`The logs and the data are in ${root}`);
else rmSync(root, { recursive: true, maxRetries: 5 });
process.exit();

async function measureSales() {
  const orders = measures('throughput') ? options.orders : 0;
  const singles = measures('latency') ? options.singles : 0;
  const racing: string[] = orders + singles > 0 ? options.only : [];
  if (racing.length === 0 && !measures('memory')) return {};

  const shared = await startServers(join(root, 'scanvend'));
  const hasFleet = racing.includes('scanvend') || measures('memory');
  const fleet = hasFleet ? await enter('scanvend', shared) : undefined;
  const results = await scoped(async () => {
    const contenders = [];
    for (const name of racing)
      contenders.push(name === 'scanvend' ? fleet! : await enter(name, shared));
    return racing.length > 0 ? race(contenders, { ...options, orders, singles }) : undefined;
  });
  if (!measures('memory')) return { race: results };
  say(`Watching the fleet's memory for ${options.loadSeconds} s`);
  return { race: results, memory: await sustainLoad(fleet!, options.loadSeconds) };
}

async function enter(name: string, shared: Servers): Promise<Contender> {
  say(`Starting ${name}`);
  if (name === 'dbos') await installDbos();
  if (name === 'dbos' || name === 'bare') return enterPeer(name, shared);

  const servers = name === 'scanvend' ? shared : await startServers(join(root, name));
  const platform = await startPlatform(servers, { split: name === 'split' });
  const contender = await enterScanVend(name, platform);
  if (name === 'aged') say(`Stored ${await addOldOrders(platform, contender, options.oldOrders)}`);
  return contender;
}

async function measureReconnect() {
  const { boards, agents } = options;
  say(`Connecting ${boards} boards and ${agents} agents`);
  return reconnectAll(await startServers(join(root, 'reconnect')), { boards, agents });
}
