import { join } from 'node:path';
import type { ChildSpec } from '../processes/supervisor.js';
import { PROJECT_ROOT } from '../project-root.js';
import { httpUrl } from './ports.js';

/** With much memory about, V8 would let a heap grow to four times what is alive in it. */
const NODE_FLAGS = ['--heap-growing-percent=100'];

/** A child that runs one of the project's own built programs. */
export function nodeChild(
  name: string,
  program: string,
  env: Record<string, string>,
  args: string[] = [],
): ChildSpec {
  const words = [...NODE_FLAGS, join(PROJECT_ROOT, 'dist', program), ...args];
  return { name, command: process.execPath, args: words, env };
}

export async function isHealthy(port: number): Promise<boolean> {
  const response = await fetch(`${httpUrl(port)}/healthz`, { signal: AbortSignal.timeout(2_000) });
  await response.body?.cancel();
  return response.ok;
}
