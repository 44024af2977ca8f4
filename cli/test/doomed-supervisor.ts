// Supervises one child with a grandchild in the given folder, until a test kills it or makes it crash.
import { existsSync, writeFileSync } from 'node:fs';
import { Supervisor } from '../src/processes/supervisor.js';

process.on('SIGUSR2', () => {
  throw new Error('A bug');
});
process.chdir(process.argv[2]!);
const supervisor = await Supervisor.open('.');
await supervisor.start({
  name: 'parent',
  command: 'sh',
  args: ['-c', 'sleep 300 & echo $! >new; mv new parent.grandchild; wait'],
  ready: () => existsSync('parent.grandchild'),
});
writeFileSync('pids.json', JSON.stringify(supervisor.pids()));
