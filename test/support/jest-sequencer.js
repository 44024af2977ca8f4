import { join } from 'node:path';
import Sequencer from '@jest/test-sequencer';

/** They mostly wait, which leaves room for the checks that `.ci/run` starts beside the tests. */
const WAITING = [
  'services/payment/test',
  'libs/messaging/test',
  'services/edge-agent/test',
  'cli/test',
  'test/boards',
];
const SLOWEST = [
  'console',
  'cluster',
  'miniapp',
  'package',
  'deploy',
  'journeys',
  'restore',
  'showroom',
  'printing',
];

const FIRST = [...WAITING, ...SLOWEST.map((name) => `test/${name}`)].map((dir) =>
  join(import.meta.dirname, '..', '..', dir, '/'),
);

/**
 * With no timings yet, Jest starts the largest files first. The slowest specs are small files, and
 * one that started last would leave the other worker idle for minutes.
 */
export default class SlowestFirst extends Sequencer {
  async sort(tests) {
    const rank = ({ path }) => [...FIRST, ''].findIndex((dir) => path.startsWith(dir));
    return (await super.sort(tests)).toSorted((one, other) => rank(one) - rank(other));
  }
}
