// The entry point of a worker thread. What it imports loads in each thread, so it avoids Nest.
import { detectType } from '../conversion/detect-type.js';
import { type Outcome, outcomeOf } from '../conversion/rejection.js';
import type { ComposeTask } from './compose.js';
import { cut } from './cut.js';
import { drawPages } from './draw-pages.js';
import { flatten } from './flatten.js';
import { collectGarbage } from './pdfium.js';
import type { SavedPdf } from './tasks.js';
import type { UnreadableTask } from './unreadable-fonts.js';

/** Its library is large, and the other tasks should not wait for it to be set up. */
async function compose(task: ComposeTask): Promise<SavedPdf> {
  return (await import('./compose.js')).compose(task);
}

/** It needs the same library. */
async function findUnreadableFonts(task: UnreadableTask): Promise<string[]> {
  return (await import('./unreadable-fonts.js')).findUnreadableFonts(task);
}

const tasks = { detectType, flatten, findUnreadableFonts, compose, cut, drawPages };

export type Tasks = typeof tasks;

export default function run(call: { name: keyof Tasks; task: never }): Promise<Outcome<unknown>> {
  const outcome = outcomeOf<unknown>(() => tasks[call.name](call.task));
  return outcome.finally(() => setImmediate(collectGarbage));
}
