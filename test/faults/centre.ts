import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CENTRAL_SERVICES } from '#libs/contracts';
import type { Supervisor } from '../../cli/src/processes/supervisor.js';
import type { Stack } from '../../cli/src/stack/stack.js';
import { waitFor } from '../../cli/src/wait-for.js';
import { SandboxClient } from '../../sandbox/src/sandbox-client.js';
import { PLATFORM_SETTINGS } from './layout.js';
import { Staff } from './staff.js';

export const SCANVEND = join(import.meta.dirname, '../../dist/cli/src/main.js');
export const START_MS = 300_000;
const STOP_MS = 60_000;
/** Running out of heap is SIGABRT. */
export const CRASH = new RegExp(
  `^(${CENTRAL_SERVICES.join('|')}) (exited with code|was ended by (?!SIGKILL))`,
);

export type Centre = Awaited<ReturnType<typeof startCentre>>;

/** `scanvend up --split`, which starts again whatever is killed. */
export async function startCentre(supervisor: Supervisor, dir: string, signal: AbortSignal) {
  const home = join(dir, 'centre');
  const file = join(home, 'stack.json');
  await supervisor.start({
    name: 'centre',
    command: process.execPath,
    args: [SCANVEND, 'up', '--split', '--spare-boards', '0'],
    env: { ...PLATFORM_SETTINGS, SCANVEND_HOME: home, NO_COLOR: '1' },
    ready: () => existsSync(file),
    readyTimeoutMs: START_MS,
    stopTimeoutMs: STOP_MS,
  });
  const read = (): Stack & { pids: Record<string, number> } =>
    JSON.parse(readFileSync(file, 'utf8'));
  const said = () => readFileSync(supervisor.logFile('centre'), 'utf8').split('\n');
  const stack = read();

  /** Resolves once it is back. `meanwhile` runs when it can do no more, and has not yet restarted. */
  async function kill(name: string, meanwhile?: () => void): Promise<void> {
    const revivals = () => said().filter((line) => line === `${name} is back.`).length;
    const before = revivals();
    const pid = await waitFor(`${name} to run`, async () => read().pids[name], signal, START_MS);
    process.kill(pid, 'SIGSTOP');
    try {
      meanwhile?.();
    } finally {
      process.kill(pid, 'SIGKILL');
    }
    await waitFor(`${name} to come back`, async () => revivals() > before, signal, START_MS);
  }

  return {
    ...stack,
    staff: new Staff(stack.adminUrl, stack.adminToken),
    platformAdmin: new Staff(stack.adminUrl, stack.platformToken),
    wechat: new SandboxClient(stack.sandboxUrl),
    kill,
    /** Services that ended by themselves, which no fault should make them do. */
    crashes: () => said().filter((line) => CRASH.test(line)),
    deleteJetStream: () =>
      kill('nats', () => rmSync(join(home, 'nats', 'store'), { recursive: true, maxRetries: 3 })),
  };
}
