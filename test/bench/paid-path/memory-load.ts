import { statusBytes } from '../memory.js';
import type { Contender, Sale } from './contender.js';
import { prepare, sellAtOnce, verify } from './sell.js';

const SAMPLE_MS = 500;
const BATCH = 256;

export interface MemoryResult {
  readonly orders: number;
  readonly residentMb: readonly number[];
  /** Since the process started, by the kernel's own record. */
  readonly peakMb: number;
}

/** Places and sells orders without a pause, and watches the fleet's resident memory. */
export async function sustainLoad(contender: Contender, seconds: number): Promise<MemoryResult> {
  const readMb = (field: string) => statusBytes(contender.programs.fleet, field) / 1e6;
  const residentMb: number[] = [];
  const sales: Sale[] = [];
  const timer = setInterval(() => residentMb.push(readMb('VmRSS')), SAMPLE_MS);
  for (const endMs = performance.now() + seconds * 1_000; performance.now() < endMs;) {
    const batch = await prepare(contender, BATCH);
    await sellAtOnce(contender, batch);
    sales.push(...batch);
  }
  clearInterval(timer);
  await verify(contender, sales);
  return { orders: sales.length, residentMb, peakMb: readMb('VmHWM') };
}
