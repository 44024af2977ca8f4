import { join } from 'node:path';
import { execa } from 'execa';
import type { Environment } from '#libs/runtime';
import { built } from '#test/built';
import { eventually } from '#test/eventually';
import { payment } from '../src/index.js';
import type { Fixture } from './fixture.js';

/** The service as it is deployed, on the fixture's database and port. */
export async function spawnPayment(f: Fixture, overrides: Environment = {}) {
  const env = {
    ...(await f.bed.environmentOf(payment)),
    ...f.environment,
    LOG_LEVEL: 'debug',
    ...overrides,
  };
  const main = join(import.meta.dirname, '..', 'src', 'main.ts');
  const child = execa(process.execPath, [built(main)], {
    env,
    all: true,
    reject: false,
    forceKillAfterDelay: false,
  });
  let output = '';
  child.all.on('data', (chunk) => (output += String(chunk)));
  await eventually(() => expect(output).toContain('"Started"'), { timeoutMs: 50_000 });

  return {
    /** Resolves with all that it wrote, once it is gone. */
    async kill(signal: NodeJS.Signals): Promise<string> {
      child.kill(signal);
      return (await child).all;
    },
  };
}
