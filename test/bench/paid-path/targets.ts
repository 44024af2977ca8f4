import type { MemoryResult } from './memory-load.js';
import type { Result } from './race.js';
import type { ReconnectResult } from './reconnect.js';
import { median } from '../statistics.js';

const PEER_FACTOR = 1.5;
const AGED_TOLERANCE = 0.2;
const RECONNECT_SECONDS = 60;
const MEMORY_MB = 500;
const GROWTH = 0.05;

export interface Figures {
  /** By contender. */
  readonly race?: ReadonlyMap<string, Result>;
  readonly oldOrders: number;
  readonly reconnect?: ReconnectResult;
  readonly memory?: MemoryResult;
}

export interface Verdict {
  readonly measure: string;
  readonly target: string;
  readonly figure: string;
  readonly met: boolean;
}

/** A figure for each round. */
export const rates = ({ bursts }: Result) => bursts.map(({ orders, seconds }) => orders / seconds);
export const latencies = ({ latenciesMs }: Result) => latenciesMs.map(median);
const thousands = (count: number) => count.toLocaleString('en');

/** One for each target that was measured. */
export function judge({ race, oldOrders, reconnect, memory }: Figures): Verdict[] {
  /** Round by round, since two turns in one round are the nearest in time. */
  const compare = (name: string, base: string, figuresOf: typeof rates, unit: string) => {
    const [own, other] = [name, base].map((key) =>
      race?.has(key) ? figuresOf(race.get(key)!) : [],
    );
    if (own.length === 0 || other.length === 0) return undefined;
    const ratio = median(own.map((figure, round) => figure / other[round]));
    const [a, b] = [own, other].map((figures) => median(figures).toFixed(1));
    return { ratio, figure: `${ratio.toFixed(2)} × (${a} and ${b}${unit})` };
  };
  const row = (
    measure: string,
    target: string,
    compared: ReturnType<typeof compare>,
    isMet: (ratio: number) => boolean,
  ) => compared && { measure, target, figure: compared.figure, met: isMet(compared.ratio) };
  const aged = `with ${thousands(oldOrders)} old orders`;

  return [
    row(
      'Orders a second',
      `at least ${PEER_FACTOR} × DBOS`,
      compare('scanvend', 'dbos', rates, '/s'),
      (ratio) => ratio >= PEER_FACTOR,
    ),
    row(
      'Payment to board, median',
      `at most ${PEER_FACTOR} × DBOS`,
      compare('scanvend', 'dbos', latencies, ' ms'),
      (ratio) => ratio <= PEER_FACTOR,
    ),
    row(
      `Orders a second ${aged}`,
      `at least ${1 - AGED_TOLERANCE} × without`,
      compare('aged', 'scanvend', rates, '/s'),
      (ratio) => ratio >= 1 - AGED_TOLERANCE,
    ),
    row(
      `Payment to board ${aged}`,
      `at most ${1 + AGED_TOLERANCE} × without`,
      compare('aged', 'scanvend', latencies, ' ms'),
      (ratio) => ratio <= 1 + AGED_TOLERANCE,
    ),
    reconnect && judgeReconnect(reconnect),
    memory && judgeMemory(memory),
  ].filter((verdict) => verdict !== undefined);
}

/** A lost order has already ended the run. */
function judgeReconnect({ boards, agents, orders, boardsSeconds, agentsSeconds }: ReconnectResult) {
  return {
    measure: `${thousands(boards)} boards and ${agents} agents reconnect`,
    target: `no order lost, back in ${RECONNECT_SECONDS} s`,
    figure: `all ${orders} sold; ${boardsSeconds.toFixed(1)} s and ${agentsSeconds.toFixed(1)} s`,
    met: Math.max(boardsSeconds, agentsSeconds) <= RECONNECT_SECONDS,
  };
}

/** The heap finds its size in the first third. Medians look past the teeth of its collections. */
function judgeMemory({ orders, residentMb, peakMb }: MemoryResult) {
  const third = Math.floor(residentMb.length / 3);
  const growth = median(residentMb.slice(-third)) / median(residentMb.slice(third, -third)) - 1;
  const percent = `${growth < 0 ? '' : '+'}${(100 * growth).toFixed(1)}%`;
  return {
    measure: `Memory over ${thousands(orders)} orders`,
    target: `under ${MEMORY_MB} MB, at most +${100 * GROWTH}%`,
    figure: `peak ${peakMb.toFixed(0)} MB, ${percent}`,
    met: peakMb < MEMORY_MB && growth <= GROWTH,
  };
}
