import { once } from 'node:events';
import { join } from 'node:path';
import { Supervisor } from '../processes/supervisor.js';
import { type Showroom, startShowroom } from '../showroom/start-showroom.js';
import { StackFile } from '../stack/stack-file.js';
import type { Stack } from '../stack/stack.js';
import type { StartedStack } from '../stack/start-stack.js';
import { watchForInterruption } from './interruption.js';

interface Hosting {
  readonly home: string;
  readonly sandboxed: boolean;
  /** Where a browser finds the demo page, if not where it listens. */
  readonly pageUrl?: string;
  start(supervisor: Supervisor, interruption: AbortSignal): Promise<StartedStack>;
  onReady(stack: Stack, supervisor: Supervisor): void;
  onInterrupted?(): void;
}

/** Keeps a stack and its demo page running until a signal, and then stops all of it. */
export async function hostStack(hosting: Hosting): Promise<void> {
  const { home, sandboxed } = hosting;
  const interruption = watchForInterruption();
  const interrupted = once(interruption, 'abort');
  const supervisor = await Supervisor.open(home);
  const file = new StackFile(join(home, 'stack.json'));
  let showroom: Showroom | undefined;

  try {
    file.remove();
    const started = await hosting.start(supervisor, interruption);
    showroom = await startShowroom(supervisor, started, { sandboxed });
    const url = hosting.pageUrl ?? showroom.url;
    const stack = { demoUrl: `${url}/`, customerAppUrl: `${url}/app/`, ...started.platform };
    file.keepCurrent(stack, supervisor);
    hosting.onReady(stack, supervisor);
    await interrupted;
  } catch (error) {
    if (!interruption.aborted) throw error;
  } finally {
    if (interruption.aborted) hosting.onInterrupted?.();
    file.remove();
    await Promise.all([showroom?.close(), supervisor.stop()]);
  }
}
