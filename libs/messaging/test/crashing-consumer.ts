// A process that dies at the moment named by CRASH_AT, while it handles its first event.
import { runService } from '#libs/service';
import { consumer } from './fixture.js';

const crash = () => process.kill(process.pid, 'SIGKILL');

await runService(
  consumer((_event, tx) => {
    if (process.env.CRASH_AT === 'before commit') crash();
    // These actions run after the commit and before the acknowledgement.
    tx.afterCommit(crash);
  }),
);
