import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { eventually } from '#test/eventually';
import { countPages } from '#test/pdf';
import { tempDir } from '#test/temp';
import { ApiClient } from '../../cli/src/demo/api-client.js';
import { Customer } from '../../cli/src/demo/customer.js';
import type { StaffOrder } from '../../cli/src/demo/report.js';
import type { Stack } from '../../cli/src/stack/stack.js';
import { SandboxClient } from '../../sandbox/src/sandbox-client.js';

export const START_TIMEOUT_MS = 180_000;

export type RunningStack = Awaited<ReturnType<typeof startStack>>;

/** Runs one of the README's npm commands. `npm test` has built the project, so its hooks are off. */
export function npmRun(script: string, args: string[] = [], env: Record<string, string> = {}) {
  return execa('npm', ['run', '--silent', '--ignore-scripts', script, '--', ...args], {
    cwd: join(import.meta.dirname, '..', '..'),
    env: { NO_COLOR: '1', FORCE_COLOR: undefined, ...env },
    all: true,
    reject: false,
    // A stack can need longer to stop than the 5 s that execa would allow.
    forceKillAfterDelay: false,
  });
}

/** `npm start`, reached only through stack.json and the interfaces that it lists. */
export async function startStack({ args = [] as string[], home = tempDir('home'), env = {} } = {}) {
  const npm = npmRun('start', args, {
    SCANVEND_HOME: home,
    RATE_LIMIT_PER_MINUTE: '100000',
    ...env,
  });
  let output = '';
  npm.stdout.on('data', (text) => (output += text));
  const file = join(home, 'stack.json');
  const read = (): Stack & { pids: Record<string, number> } =>
    JSON.parse(readFileSync(file, 'utf8'));

  await eventually(() => expect(existsSync(file) || npm.exitCode !== null).toBe(true), {
    timeoutMs: START_TIMEOUT_MS,
  });
  if (npm.exitCode !== null) throw new Error(`npm start ended:\n${(await npm).all}`);

  const stack = read();
  const staff = new ApiClient(stack.adminUrl, stack.adminToken);
  const staffOrder = (orderNo: string) => staff.get<StaffOrder>(`/admin/v1/orders/${orderNo}`);
  return {
    ...stack,
    home,
    npmPid: npm.pid!,
    staff,
    staffOrder,
    sandbox: new SandboxClient(stack.sandboxUrl),
    output: () => output,
    currentPids: () => read().pids,
    logIn: (name: string) => Customer.logIn(stack.gatewayUrl, name),

    /** Waits until the order's earnings are booked. */
    settled: (orderNo: string) =>
      eventually(
        async () => {
          const order = await staffOrder(orderNo);
          expect(order).toMatchObject({ earnings: expect.arrayContaining([expect.anything()]) });
          return order;
        },
        { timeoutMs: 90_000, intervalMs: 100 },
      ),

    /** The page count of each job that the printer took. */
    printouts(printer: number) {
      const { outputDir } = stack.printers[printer];
      const jobs = readdirSync(outputDir).sort();
      return Promise.all(jobs.map((job) => countPages(readFileSync(join(outputDir, job)))));
    },

    stop(signal: NodeJS.Signals = 'SIGTERM') {
      npm.kill(signal);
      return npm;
    },
  };
}
