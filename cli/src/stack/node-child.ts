import { join } from 'node:path';
import type { ChildSpec } from '../processes/supervisor.js';
import { httpUrl } from './ports.js';

const BUILD_ROOT = join(import.meta.dirname, '..', '..', '..');

/** A child that runs one of the project's own built programs. */
export function nodeChild(
  name: string,
  program: string,
  env: Record<string, string>,
  args: string[] = [],
): ChildSpec {
  return { name, command: process.execPath, args: [join(BUILD_ROOT, program), ...args], env };
}

export async function isHealthy(port: number): Promise<boolean> {
  const response = await fetch(`${httpUrl(port)}/healthz`, { signal: AbortSignal.timeout(2_000) });
  await response.body?.cancel();
  return response.ok;
}
