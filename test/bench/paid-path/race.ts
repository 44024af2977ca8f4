import type { Contender } from './contender.js';
import { type CpuMs, watchCpu } from './cpu.js';
import { say } from './lifetime.js';
import { profiled } from './profile.js';
import { prepare, sellAtOnce, sellInTurn, verify } from './sell.js';
import { median } from '../statistics.js';

export interface RaceOptions {
  readonly rounds: number;
  readonly warmUp: number;
  /** In each round: those sold on all boards at once, and those sold one at a time. */
  readonly orders: number;
  readonly singles: number;
}

export interface Burst {
  readonly orders: number;
  readonly seconds: number;
  readonly cpuMs: CpuMs;
  /** With the work that went on after the clock had stopped. */
  readonly cpuUntilIdleMs: CpuMs;
}

export interface Result {
  readonly bursts: Burst[];
  /** For each round. */
  readonly latenciesMs: number[][];
}

/** The contenders take turns, so that a slow spell of the computer falls on all of them. */
export async function race(contenders: Contender[], options: RaceOptions) {
  const results = new Map<string, Result>();
  for (const contender of contenders) {
    say(`Warming up ${contender.name}`);
    const sales = await prepare(contender, options.warmUp + options.singles);
    await sellAtOnce(contender, sales.slice(0, options.warmUp));
    await sellInTurn(contender, sales.slice(options.warmUp));
    await verify(contender, sales);
    results.set(contender.name, { bursts: [], latenciesMs: [] });
  }

  for (let round = 1; round <= options.rounds; round++) {
    for (const contender of round % 2 ? contenders : contenders.toReversed()) {
      const figures = await takeTurn(contender, round, options, results.get(contender.name)!);
      say(`Round ${round}, ${contender.name}: ${figures.join(', ')}`);
    }
  }
  return results;
}

async function takeTurn(contender: Contender, round: number, options: RaceOptions, result: Result) {
  const { orders, singles } = options;
  const leadIn = orders > 0 ? contender.boards.length : 0;
  const sales = await prepare(contender, singles + leadIn + orders);
  const figures = [];

  if (singles > 0) {
    const times = await profiled(contender, `latency-${round}`, () =>
      sellInTurn(contender, sales.slice(0, singles)),
    );
    result.latenciesMs.push(times);
    figures.push(`median ${median(times).toFixed(1)} ms`);
  }
  if (orders === 0) {
    await verify(contender, sales);
    return figures;
  }

  // A peer's pools have closed while it waited, whereas ScanVend has just been taking orders.
  await sellAtOnce(contender, sales.slice(singles, -orders));
  const { seconds, cpuMs, readCpu } = await profiled(contender, `throughput-${round}`, async () => {
    const readCpu = watchCpu({ ...contender.programs, ...contender.servers });
    const seconds = await sellAtOnce(contender, sales.slice(-orders));
    return { seconds, cpuMs: readCpu(), readCpu };
  });
  await verify(contender, sales);
  result.bursts.push({ orders, seconds, cpuMs, cpuUntilIdleMs: readCpu() });
  // If this still falls from round to round, the warm-up was too short.
  const cpu = `${(cpuMs.together / orders).toFixed(1)} ms of CPU each`;
  return [...figures, `${(orders / seconds).toFixed(0)} orders/s`, cpu];
}
