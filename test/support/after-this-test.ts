// Jest runs no `afterEach` for a concurrent test, so all that such tests start would go on polling
// until their file ends, and slow down the later ones.
import { once } from 'node:events';

type Action = () => unknown;

/** Jest's own limit does not apply here. */
const TIME_LIMIT_MS = 60_000;

const actionsByTest = new Map<unknown, Action[]>();

const currentTest = () => expect.getState().currentTestIdentity();

/** Runs the action when the calling test has passed or failed. The last one given runs first. */
export function afterThisTest(action: Action): void {
  actionsByTest.set(currentTest(), [action, ...(actionsByTest.get(currentTest()) ?? [])]);
}

async function runInTime(action: Action): Promise<void> {
  const limit = AbortSignal.timeout(TIME_LIMIT_MS);
  await Promise.race([action(), once(limit, 'abort')]);
  limit.throwIfAborted();
}

async function runActionsOf(test: unknown): Promise<void> {
  const actions = actionsByTest.get(test) ?? [];
  actionsByTest.delete(test);
  const failures: unknown[] = [];
  for (const action of actions) await runInTime(action).catch((error) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

// jest-environment.js calls this.
globalThis.onTestEnd = () => runActionsOf(currentTest());

// A test that has timed out may have gone on.
afterAll(async () => {
  for (const test of [...actionsByTest.keys()]) await runActionsOf(test);
});
