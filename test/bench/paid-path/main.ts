// Times the paid coin path. docs/performance.md has the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { asTyped, wholeNumber } from '../../../cli/src/commands/option-values.js';
import { scoped } from './lifetime.js';
import { enterPeer, installDbos } from './peer.js';
import { startPlatform, startServers } from './platform.js';
import { allowProfiles } from './profile.js';
import { race } from './race.js';
import { printRace } from './report.js';
import { enterScanVend } from './scanvend.js';

const CONTENDERS = ['scanvend', 'dbos', 'bare', 'split'];
const MEASURES = ['throughput', 'latency'];

const someOf = (names: string[]) => (text: string) => {
  const chosen = text.split(',');
  if (chosen.every((name) => names.includes(name))) return chosen;
  throw new InvalidArgumentError(`It must be some of ${names.join(',')}.`);
};

const options = new Command('npm run bench --')
  .option('--only <names>', 'the contenders', someOf(CONTENDERS), CONTENDERS)
  .option('--measure <names>', 'what to measure', someOf(MEASURES), MEASURES)
  .option('--rounds <n>', 'turns for each contender', wholeNumber(1, 20), 3)
  .option('--orders <n>', 'sold on all boards at once, in a round', wholeNumber(64, 5_000), 640)
  .option('--singles <n>', 'sold one at a time, in a round', wholeNumber(1, 500), 64)
  .option('--warm-up <n>', 'sold before the first round', wholeNumber(64, 5_000), 640)
  .option('--profile <dir>', 'write CPU profiles of the timed parts there', asTyped)
  .option('--keep', 'keep the logs and the data')
  .parse()
  .opts();

const root = mkdtempSync(join(tmpdir(), 'scanvend-bench-'));
try {
  if (options.profile) allowProfiles(options.profile);
  await scoped(async () => {
    const contenders = [];
    const shared = await startServers(join(root, 'scanvend'));
    for (const name of options.only) {
      if (name === 'dbos') await installDbos();
      if (name === 'dbos' || name === 'bare') contenders.push(await enterPeer(name, shared));
      else {
        const servers = name === 'scanvend' ? shared : await startServers(join(root, name));
        const platform = await startPlatform(servers, { split: name === 'split' });
        contenders.push(await enterScanVend(name, platform));
      }
      console.log(`Started ${name} after ${process.uptime().toFixed(0)} s`);
    }
    printRace(
      await race(contenders, {
        ...options,
        orders: options.measure.includes('throughput') ? options.orders : 0,
        singles: options.measure.includes('latency') ? options.singles : 0,
      }),
    );
  });
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
if (options.keep || process.exitCode) console.log(`The logs are in ${root}`);
else rmSync(root, { recursive: true });
process.exit();
