import { join } from 'node:path';
import Sequencer from '@jest/test-sequencer';

const SLOWEST = [
  'console',
  'cluster',
  'miniapp',
  'package',
  'deploy',
  'journeys',
  'restore',
  'showroom',
].map((name) => join(import.meta.dirname, '..', name, '/'));

/**
 * With no timings yet, Jest starts the largest files first. The slowest specs are small files, and
 * one that started last would leave the other worker idle for minutes.
 */
export default class SlowestFirst extends Sequencer {
  async sort(tests) {
    const rank = ({ path }) => [...SLOWEST, ''].findIndex((dir) => path.startsWith(dir));
    return (await super.sort(tests)).toSorted((one, other) => rank(one) - rank(other));
  }
}
