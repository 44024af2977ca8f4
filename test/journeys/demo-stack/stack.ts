import { type RunningStack, START_TIMEOUT_MS, startStack } from '#test/stack';

/** With the default timings, so that they are shown to outlast a restart. */
export let stack: RunningStack;

/** Starts the stack that a spec file's scenarios share. */
export function useStack(args: string[] = []) {
  jest.setTimeout(2 * START_TIMEOUT_MS);
  beforeAll(async () => {
    stack = await startStack({ args });
  });
  afterAll(() => stack?.stop());
}

export async function restartStack() {
  await stack.stop();
  stack = await startStack({ home: stack.home });
}
