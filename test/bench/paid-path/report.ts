import Table from 'cli-table3';
import type { Burst, Result } from './race.js';
import type { ReconnectResult } from './reconnect.js';
import { median, percentile, sum } from '../statistics.js';
import { latencies, rates, type Verdict } from './targets.js';

/** Shown below the contenders' own processes. */
const COMMON = ['postgres', 'nats', 'mosquitto', 'sandbox', 'driver', 'together', 'elsewhere'];

export function printVerdicts(verdicts: Verdict[]) {
  if (verdicts.length === 0) return;
  printTable(
    ['Measure', 'Target', 'Figure', ''],
    verdicts.map(({ measure, target, figure, met }) => [
      measure,
      target,
      figure,
      met ? 'met' : 'MISSED',
    ]),
  );
}

export function printReconnect({ cpuMs }: ReconnectResult) {
  const seconds = Object.values(cpuMs).map((ms) => (ms / 1_000).toFixed(1));
  printTable(['', ...Object.keys(cpuMs)], [['CPU s until all were back', ...seconds]]);
}

function printTable(head: string[], rows: string[][]) {
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  table.push(...rows);
  console.log(`\n${table.toString()}`);
}

export function printRace(results: Map<string, Result>) {
  printTable(
    ['', 'Orders/s', 'Each round', 'Median ms', 'Each round', 'p90', 'p99'],
    [...results].map(([name, result]) => {
      const times = result.latenciesMs.flat();
      return [
        name,
        ...medianAndEach(rates(result), 0),
        ...medianAndEach(latencies(result), 1),
        ...[90, 99].map((n) => (times.length > 0 ? percentile(times, n).toFixed(1) : '')),
      ];
    }),
  );

  const timed = [...results].filter(([, { bursts }]) => bursts.length > 0);
  if (timed.length === 0) return;
  const names = new Set(timed.flatMap(([, { bursts }]) => Object.keys(bursts[0].cpuMs)));
  const rows = [
    ...[...names].filter((name) => !COMMON.includes(name)),
    ...COMMON.filter((name) => names.has(name)),
  ];
  printTable(
    ['CPU ms a sale: timed (until idle)', ...timed.map(([name]) => name)],
    rows.map((name) => [name, ...timed.map(([, { bursts }]) => cpuOf(bursts, name))]),
  );
}

function medianAndEach(rounds: number[], decimals: number) {
  if (rounds.length === 0) return ['', ''];
  return [median(rounds).toFixed(decimals), rounds.map((one) => one.toFixed(decimals)).join(' ')];
}

function cpuOf(bursts: Burst[], name: string) {
  if (!(name in bursts[0].cpuMs)) return '';
  const orders = sum(bursts.map((burst) => burst.orders));
  const perSale = (field: 'cpuMs' | 'cpuUntilIdleMs') =>
    (sum(bursts.map((burst) => burst[field][name])) / orders).toFixed(2);
  return `${perSale('cpuMs')} (${perSale('cpuUntilIdleMs')})`;
}
