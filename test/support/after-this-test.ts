// Jest runs no `afterEach` for a concurrent test, so all that such tests start would go on polling
// until their file ends, and slow down the later ones.

type Action = () => unknown;

const actionsByTest = new Map<string | undefined, Action[]>();

const currentTest = () => expect.getState().currentConcurrentTestName?.();

/** Runs the action when the calling test has passed or failed. The last one given runs first. */
export function afterThisTest(action: Action): void {
  actionsByTest.set(currentTest(), [action, ...(actionsByTest.get(currentTest()) ?? [])]);
}

async function runActionsOf(test: string | undefined): Promise<void> {
  const actions = actionsByTest.get(test) ?? [];
  actionsByTest.delete(test);
  for (const action of actions) await action();
}

// jest-environment.js calls this.
globalThis.onTestEnd = () => runActionsOf(currentTest());

// A test that has timed out may have gone on.
afterAll(async () => {
  for (const test of [...actionsByTest.keys()]) await runActionsOf(test);
});
