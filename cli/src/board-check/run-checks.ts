import { type Bench, Failed, NotRun } from './bench.js';
import { type Check, CHECKS } from './checks.js';

export interface Row {
  title: string;
  result: 'pass' | 'fail' | 'not run';
  reason?: string;
}

export async function runChecks(bench: Bench, onRow: (row: Row) => void): Promise<Row[]> {
  const rows: Row[] = [];
  for (const check of CHECKS) {
    const row = { title: check.title, ...(await judge(bench, check, rows)) };
    rows.push(row);
    onRow(row);
  }
  return rows;
}

async function judge(bench: Bench, check: Check, earlier: Row[]): Promise<Omit<Row, 'title'>> {
  // The cause is given once, by the check that met it or else by the next.
  if (bench.abandoned) {
    const told = earlier.some(({ reason }) => reason?.startsWith(bench.abandoned ?? ''));
    return told ? { result: 'not run' } : { result: 'fail', reason: bench.abandoned };
  }
  if (check.cutsPower && !bench.options.power) {
    return { result: 'not run', reason: 'It needs --power-by-hand, or a command after --.' };
  }
  try {
    await check.run(bench);
    return { result: 'pass' };
  } catch (error) {
    if (error instanceof Failed) return { result: 'fail', reason: error.message };
    if (error instanceof NotRun) return { result: 'not run', reason: error.message };
    throw error;
  }
}
