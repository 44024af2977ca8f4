import { join } from 'node:path';
import Sequencer from '@jest/test-sequencer';

/** They run whole stacks, and keep the processor busy for a minute or more. The longest is first. */
const HEAVY = [
  'test/console/console',
  'test/journeys/split',
  'test/cluster/selling',
  'test/package/installed',
  'test/miniapp/',
  'test/journeys/',
  'test/restore/',
  'test/showroom/',
  'test/telemetry/sale',
  // These run a stack on the worker's one thread, which the many processes of the first would starve.
  'test/printing/fleet',
  'test/printing/outcomes',
];

/** They spend most of their time waiting for deadlines. */
const WAITING = [
  'test/printing/',
  'services/payment/test/',
  'libs/messaging/test/',
  'cli/test/',
  'services/edge-agent/test/',
  'test/boards/',
];

const LIGHT_PER_HEAVY = 5;

const ROOT = join(import.meta.dirname, '..', '..');

function startingWith(prefixes, tests) {
  return prefixes.flatMap((prefix) =>
    tests.filter(({ path }) => path.startsWith(join(ROOT, prefix))),
  );
}

/**
 * Starts the heavy specs early, so that none runs alone at the end, and with waiting ones between
 * them, so that the processor is neither idle nor swamped. The rest follow in Jest's own order.
 */
export default class HeavyAmongLight extends Sequencer {
  async sort(unsorted) {
    const tests = await super.sort(unsorted);
    const heavy = [...new Set(startingWith(HEAVY, tests))];
    const light = [...new Set([...startingWith(WAITING, tests), ...tests])].filter(
      (test) => !heavy.includes(test),
    );
    return [...heavy.flatMap((test) => [test, ...light.splice(0, LIGHT_PER_HEAVY)]), ...light];
  }
}
