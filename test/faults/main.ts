// `npm run faults`: see docs/reliability.md.
import { randomInt } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { watchForInterruption } from '../../cli/src/commands/interruption.js';
import { wholeNumber } from '../../cli/src/commands/option-values.js';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { runProgram } from '../../cli/src/program.js';
import { step } from '../../cli/src/progress.js';
import { startCentre } from './centre.js';
import type { Evidence } from './evidence.js';
import { gather } from './gather.js';
import { judge } from './judge.js';
import { FULL_RUN, makePlan, type Plan, WAVE } from './plan.js';
import { play } from './play.js';
import { describeFault, describePlan, describeRun } from './report.js';
import { Stores } from './stores.js';

const MAX_SEED = 2 ** 32 - 1;
const MAX_ORDERS = 10_000;

async function stage(plan: Plan, dir: string, signal: AbortSignal): Promise<Evidence> {
  const supervisor = await Supervisor.open(dir);
  // Cuts a start short too. `finally` awaits the same stop, and reports its failure.
  signal.addEventListener('abort', () => supervisor.stop().catch(() => undefined));
  let stores: Stores | undefined;
  try {
    signal.throwIfAborted();
    const centre = await step('Start the platform, with a process for each service', () =>
      startCentre(supervisor, dir, signal),
    );
    const scene = { centre, stores: (stores = new Stores(supervisor, centre, dir)), signal };
    await step('Open three stores, with nine printers and twenty boards', () =>
      scene.stores.open(signal),
    );
    console.log('Selling. Each fault is listed once it has healed:');
    const played = await play(plan, scene, (fault) => console.log(describeFault(fault)));
    return await step('Wait for rest, and gather the evidence', () => gather(played, scene));
  } finally {
    stores?.close();
    await supervisor.stop();
  }
}

interface Options {
  seed?: number;
  orders: number;
  keep?: boolean;
}

async function run({ seed = randomInt(1_000_000), orders, keep }: Options): Promise<void> {
  const signal = watchForInterruption();
  setMaxListeners(0, signal);
  const plan = makePlan(seed, orders);
  console.log(describePlan(plan));
  const startedAt = Date.now();
  const dir = await mkdtemp(join(tmpdir(), 'scanvend-faults-'));

  try {
    const evidence = await stage(plan, dir, signal);
    await writeFile(join(dir, 'evidence.json'), JSON.stringify(evidence, undefined, 1));
    const verdicts = judge(evidence);
    const hasPassed = verdicts.every(({ violations }) => violations.length === 0);
    const tookSeconds = Math.round((Date.now() - startedAt) / 1_000);
    const result = `${hasPassed ? 'passed' : 'FAILED'}, in ${tookSeconds} s`;
    console.log(`\n${describeRun(evidence, verdicts)}`);
    console.log(`\nSeed ${seed} with ${orders} orders ${result}.`);
    if (!hasPassed) process.exitCode = 1;
    keep ||= !hasPassed;
  } catch (error) {
    signal.throwIfAborted();
    keep = true;
    throw error;
  } finally {
    if (keep) console.log(`Its data and logs are kept in ${dir}`);
    else await rm(dir, { recursive: true, force: true });
  }
}

await runProgram(
  new Command('npm run faults --')
    .description('Sells through seeded faults, and checks that money and output agree.')
    .option(
      '--seed <n>',
      'decides the orders and the faults (default: any)',
      wholeNumber(0, MAX_SEED),
    )
    .option(
      '--orders <n>',
      `how many to place; from ${FULL_RUN} on, every kind of fault is among them`,
      wholeNumber(WAVE, MAX_ORDERS),
      FULL_RUN,
    )
    .option('--keep', 'keep the data and logs of a run that passes, too')
    .showHelpAfterError()
    .action(run),
);
