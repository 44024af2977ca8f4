import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { startPrinter } from '../../cli/src/servers/printer.js';
import type { Printer } from '../../cli/src/servers/printer.js';
import { writeBehaviour } from '../../sandbox/src/printer/behaviour.js';
import type { Behaviour } from '../../sandbox/src/printer/behaviour.js';
import { built } from './built.js';
import { freePort } from './ports.js';
import { tempDir } from './temp.js';

const ENGINE = join(import.meta.dirname, '../../sandbox/src/printer/engine.ts');

// Each printer's supervisor listens for the exit, and a test may have a dozen.
process.setMaxListeners(50);

export interface TestPrinter extends Printer {
  /** The PDF of every job taken so far, oldest first. */
  printed(): Buffer[];
  /** How many sides have come out, over all jobs. */
  impressions(): number;
  /** Replaces the behaviour, for a job in progress too. `behave({})` is a healthy printer. */
  behave(behaviour: Behaviour): void;
  stop(): Promise<void>;
  /** Cuts the printer's power. */
  pause(): Promise<void>;
  /** Starts it again on the same port. It has forgotten its jobs; its output stays. */
  resume(): Promise<void>;
}

export async function startTestPrinter(
  behaviour: Behaviour = {},
  dir = tempDir('printer'),
  { rasterOnly = false } = {},
): Promise<TestPrinter> {
  writeBehaviour(dir, behaviour);
  const supervisor = await Supervisor.open(dir);
  const { uri, outputDir } = await startPrinter(supervisor, {
    name: 'test',
    dir,
    port: await freePort(),
    engineArgs: [built(ENGINE)],
    rasterOnly,
  });
  const log = join(dir, 'impressions.log');
  return {
    uri,
    outputDir,
    printed: () =>
      readdirSync(outputDir)
        .sort()
        .map((name) => readFileSync(join(outputDir, name))),
    impressions: () => (existsSync(log) ? readFileSync(log, 'utf8').split('\n').length - 1 : 0),
    behave: (next) => writeBehaviour(dir, next),
    stop: () => supervisor.stop(),
    pause: () => supervisor.stopChild('printer-test', 'SIGKILL'),
    resume: () => supervisor.restartChild('printer-test'),
  };
}
