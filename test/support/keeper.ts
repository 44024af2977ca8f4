// Runs beside Jest for the whole test run. It keeps the one PostgreSQL that all tests share, and
// however Jest ends, it ends every server that a test left running and removes their files.
import { mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sendSignal } from '../../cli/src/processes/family.js';
import { reservePort } from '../../cli/src/processes/ports.js';
import { endLeftovers, findOwner } from '../../cli/src/processes/process-record.js';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { startPostgres } from '../../cli/src/servers/postgres.js';

const jestPid = process.ppid;
const jestEnded = new Promise((resolve) => {
  for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, resolve);
});

const root = await realpath(await mkdtemp(join(tmpdir(), 'scanvend-test-')));
const supervisor = await Supervisor.open(root);
try {
  const { adminUrl } = await startPostgres(supervisor, {
    dir: join(root, 'postgres'),
    port: await reservePort(),
    durable: false,
  });
  if (process.connected) {
    process.send?.({ SCANVEND_TEST_DIR: root, SCANVEND_TEST_POSTGRES_URL: adminUrl });
  }
  await jestEnded;
} finally {
  for (const entry of await readdir(root)) {
    // A stack that a test started as a program of its own would bring its servers back.
    const owner = findOwner(join(root, entry));
    if (owner && owner.pid !== jestPid) sendSignal(owner.pid, 'SIGKILL');
    await endLeftovers(join(root, entry));
  }
  await supervisor.stop();
  await rm(root, { recursive: true, force: true, maxRetries: 5 });
}
process.exit();
