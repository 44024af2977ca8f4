// Runs beside Jest for the whole test run. It keeps the one PostgreSQL that all tests share, and
// however Jest ends, it ends every server that a test left running and removes their files.
import { mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { reservePort } from '../../cli/src/processes/ports.js';
import { endLeftovers } from '../../cli/src/processes/process-record.js';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { startPostgres } from '../../cli/src/servers/postgres.js';
import { ensurePrograms } from '../../cli/src/system/ensure-programs.js';

await ensurePrograms(console.error);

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
  for (const entry of await readdir(root)) await endLeftovers(join(root, entry));
  await supervisor.stop();
  await rm(root, { recursive: true, force: true, maxRetries: 5 });
}
process.exit();
