// Tests run on the worker's own globals (see jest-runtime.js), so what one spec file changes there
// is put back before the next.
import { join } from 'node:path';
import { ModernFakeTimers } from '@jest/fake-timers';
import { ModuleMocker } from 'jest-mock';

// Where Jest keeps a file's event handlers, `jest.setTimeout` and `jest.retryTimes`.
const FILE_STATE = ['EVENT_HANDLERS', 'TEST_TIMEOUT_SYMBOL', 'RETRY_TIMES'].map(Symbol.for);

const SHORT_LIVED = `--require ${JSON.stringify(join(import.meta.dirname, 'short-lived.cjs'))}`;

export default class WorkerEnvironment {
  global = globalThis;
  moduleMocker = new ModuleMocker(globalThis);
  #before = { console, exit: process.exit, cwd: process.cwd(), env: { ...process.env } };

  constructor({ projectConfig }) {
    this.fakeTimersModern = new ModernFakeTimers({ config: projectConfig, global: globalThis });
  }

  getVmContext() {
    return null;
  }

  async setup() {
    process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} ${SHORT_LIVED}`;
  }

  /** For after-this-test.ts. */
  async handleTestEvent({ name, test }) {
    if (name !== 'test_fn_success' && name !== 'test_fn_failure') return;
    await globalThis.onTestEnd?.().catch((error) => test.errors.push(error));
  }

  async teardown() {
    const { console, exit, cwd, env } = this.#before;
    this.moduleMocker.restoreAllMocks();
    this.fakeTimersModern.dispose();
    for (const key of [...FILE_STATE, 'onTestEnd']) delete globalThis[key];

    globalThis.console = console;
    process.exit = exit;
    process.chdir(cwd);
    for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
    Object.assign(process.env, env);
  }
}
