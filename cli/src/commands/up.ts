import { once } from 'node:events';
import { join } from 'node:path';
import colors from 'picocolors';
import { Supervisor } from '../processes/supervisor.js';
import { StackFile } from '../stack/stack-file.js';
import { type StackOptions, startStack } from '../stack/start-stack.js';
import { welcome } from '../stack/welcome.js';
import { watchForInterruption } from './interruption.js';

export async function up(options: Omit<StackOptions, 'throwAway'>): Promise<void> {
  const interruption = watchForInterruption();
  const interrupted = once(interruption, 'abort');
  const supervisor = await Supervisor.open(options.home);
  const file = new StackFile(join(options.home, 'stack.json'));

  try {
    file.remove();
    const stack = await startStack(supervisor, { ...options, throwAway: false }, interruption);
    file.keepCurrent(stack, supervisor);
    supervisor.on('died', (_name, reason) => {
      console.log(colors.yellow(`${reason}\nStarting it again.`));
    });
    supervisor.on('revived', (name) => console.log(colors.green(`${name} is back.`)));
    console.log(welcome(stack, options));
    await interrupted;
  } catch (error) {
    if (!interruption.aborted) throw error;
  } finally {
    if (interruption.aborted) console.log('\nStopping…');
    file.remove();
    await supervisor.stop();
  }
  console.log('Stopped. The data is kept for the next start.');
}
