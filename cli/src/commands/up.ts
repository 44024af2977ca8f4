import colors from 'picocolors';
import { type StackOptions, startStack } from '../stack/start-stack.js';
import { welcome } from '../stack/welcome.js';
import { hostStack } from './host-stack.js';

export async function up(options: Omit<StackOptions, 'throwAway'>): Promise<void> {
  await hostStack({
    home: options.home,
    sandboxed: !options.wechat,
    start: (supervisor, interruption) =>
      startStack(supervisor, { ...options, throwAway: false }, interruption),
    onReady: (stack, supervisor) => {
      supervisor.on('died', (_name, reason) => {
        console.log(colors.yellow(`${reason}\nStarting it again.`));
      });
      supervisor.on('revived', (name) => console.log(colors.green(`${name} is back.`)));
      console.log(welcome(stack, options));
    },
    onInterrupted: () => console.log('\nStopping…'),
  });
  console.log('Stopped. The data is kept for the next start.');
}
