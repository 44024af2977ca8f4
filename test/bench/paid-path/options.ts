import { Command, InvalidArgumentError } from 'commander';
import { asTyped, wholeNumber } from '../../../cli/src/commands/option-values.js';

const CONTENDERS = ['scanvend', 'dbos', 'bare', 'aged', 'split'];
const MEASURES = ['throughput', 'latency', 'memory', 'reconnect'];

const someOf = (names: string[]) => (text: string) => {
  const chosen = text.split(',');
  if (chosen.every((name) => names.includes(name))) return names.filter((n) => chosen.includes(n));
  throw new InvalidArgumentError(`It must be some of ${names.join(',')}.`);
};

export const options = new Command('npm run bench --')
  .option('--measure <names>', 'what to measure', someOf(MEASURES), MEASURES)
  .option(
    '--only <names>',
    'the contenders in throughput and latency',
    someOf(CONTENDERS),
    CONTENDERS,
  )
  .option('--rounds <n>', 'turns for each contender', wholeNumber(1, 20), 3)
  .option('--orders <n>', 'sold on all boards at once, in a round', wholeNumber(64, 5_000), 1_280)
  .option('--singles <n>', 'sold one at a time, in a round', wholeNumber(1, 500), 64)
  .option('--warm-up <n>', 'sold before the first round', wholeNumber(64, 5_000), 1_920)
  .option('--old-orders <n>', 'stored for "aged"', wholeNumber(64, 2_000_000), 200_000)
  .option('--load-seconds <n>', 'how long memory is watched', wholeNumber(10, 3_600), 90)
  .option('--boards <n>', 'that reconnect', wholeNumber(64, 10_000), 2_000)
  .option('--agents <n>', 'that reconnect', wholeNumber(2, 1_000), 200)
  .option('--profile <dir>', 'write CPU profiles of the timed parts there', asTyped)
  .option('--keep', 'keep the logs and the data')
  .parse()
  .opts();
