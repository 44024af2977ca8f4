import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

// Jest's module mapping does not apply here, so TypeScript runs in processes of its own.
function run(program, options) {
  const register = pathToFileURL(join(import.meta.dirname, 'typescript-register.js')).href;
  return fork(join(import.meta.dirname, program), { execArgv: ['--import', register], ...options });
}

export default async function globalSetup() {
  const [exitCode] = await once(run('install-programs.ts'), 'exit');
  if (exitCode !== 0) throw new Error('The tests need the programs that are listed above');

  // Detached, so that it is still there to tidy up if Jest's whole process group is killed.
  const keeper = run('keeper.ts', { detached: true });
  const exited = once(keeper, 'exit');
  const started = await Promise.race([once(keeper, 'message'), exited.then(() => undefined)]);
  if (!started) throw new Error('PostgreSQL did not start for the tests; the cause is above');
  Object.assign(process.env, started[0]);

  globalThis.stopKeeper = async () => {
    keeper.kill();
    await exited;
  };
}
