import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export default async function globalSetup() {
  const keeper = fork(join(import.meta.dirname, 'keeper.ts'), {
    execArgv: ['--import', pathToFileURL(join(import.meta.dirname, 'typescript-register.js')).href],
  });
  const exited = once(keeper, 'exit');
  const [environment] = await Promise.race([once(keeper, 'message'), exited]);
  if (!keeper.connected || typeof environment !== 'object' || environment === null) {
    throw new Error('The servers for the tests did not start; the cause is printed above');
  }
  Object.assign(process.env, environment);

  globalThis.stopKeeper = async () => {
    keeper.kill();
    await exited;
  };
}
