import { readFile, writeFile } from 'node:fs/promises';
import { outcomeOf } from './rejection.js';

/** The other end of `Workshop.runScript`. The work may throw `Rejected`. */
export async function serve(work: (task: never) => unknown): Promise<void> {
  const [taskPath = '', resultPath = ''] = process.argv.slice(2);
  const task = JSON.parse(await readFile(taskPath, 'utf8')) as never;
  await writeFile(resultPath, JSON.stringify(await outcomeOf(() => work(task))));
}
