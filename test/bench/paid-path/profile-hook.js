// Preloaded into the programs of a run with --profile. SIGUSR2 starts a CPU profile, and ends it.
import { renameSync, writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { join } from 'node:path';

const file = join(process.env.BENCH_PROFILE_DIR, String(process.pid));
let session;

process.on('SIGUSR2', async () => {
  if (session) {
    const { profile } = await session.post('Profiler.stop');
    session.disconnect();
    session = undefined;
    writeFileSync(`${file}.started`, JSON.stringify(profile));
    renameSync(`${file}.started`, `${file}.done`);
  } else {
    session = new Session();
    session.connect();
    await session.post('Profiler.enable');
    await session.post('Profiler.start');
    writeFileSync(`${file}.started`, '');
  }
});
