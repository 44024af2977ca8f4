import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { acceptsConnections } from '../../cli/src/processes/ports.js';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { findProgram } from '../../cli/src/system/programs.js';
import { eventually } from './eventually.js';
import { freePort } from './ports.js';
import { tempDir } from './temp.js';

/** A real CUPS server on loopback that shares nothing with the system's. */
export async function startTestCups() {
  // Under root, CUPS runs its filters as another user, who cannot enter the tests' own folder.
  const dir = mkdtempSync(join(tmpdir(), 'scanvend-cups-'));
  chmodSync(dir, 0o755);
  for (const name of ['spool', 'cache', 'state']) mkdirSync(join(dir, name));
  const port = await freePort();
  const server = `127.0.0.1:${port}`;

  writeFileSync(
    join(dir, 'cups-files.conf'),
    `ServerRoot ${dir}
RequestRoot ${dir}/spool
CacheDir ${dir}/cache
StateDir ${dir}/state
Printcap ${dir}/printcap
AccessLog ${dir}/access.log
PageLog ${dir}/page.log
ErrorLog stderr
`,
  );
  // Jobs are guarded as in CUPS's default policy. Queues are not, so lpadmin needs no password.
  writeFileSync(
    join(dir, 'cupsd.conf'),
    `Listen ${server}
Browsing Off
WebInterface No
ErrorPolicy retry-job
<Policy default>
  JobPrivateAccess default
  JobPrivateValues default
  SubscriptionPrivateAccess default
  SubscriptionPrivateValues default
  <Limit Send-Document Cancel-Job>
    Require user @OWNER @SYSTEM
    Order deny,allow
  </Limit>
  <Limit All>
    Order deny,allow
  </Limit>
</Policy>
`,
  );

  const supervisor = await Supervisor.open(tempDir('cups'));
  await supervisor.start({
    name: 'cups',
    command: findProgram('cupsd'),
    args: ['-f', '-c', join(dir, 'cupsd.conf'), '-s', join(dir, 'cups-files.conf')],
    cwd: dir,
    ready: () => acceptsConnections(port),
  });
  const lpadmin = (...args: string[]) => execa(findProgram('lpadmin'), ['-h', server, ...args]);

  return {
    server,
    lpadmin,
    /** Returns the queue's address. */
    async addQueue(name: string, printerUri: string, errorPolicy = 'abort-job') {
      const policy = `printer-error-policy=${errorPolicy}`;
      await lpadmin('-p', name, '-E', '-v', printerUri, '-m', 'everywhere', '-o', policy);
      // The driver is made in the background.
      const ppd = join(dir, 'ppd', `${name}.ppd`);
      const driver = await eventually(() => {
        const text = readFileSync(ppd, 'utf8');
        expect(text).toContain('HWResolution');
        return text;
      });
      // At 600 dpi each page takes seconds to render.
      writeFileSync(ppd, driver.replace(/HWResolution\[\d+ \d+]/g, 'HWResolution[50 50]'));
      return `cups://${server}/${name}`;
    },
    /** The customers' files that CUPS holds. */
    documents: () => readdirSync(join(dir, 'spool')).filter((name) => /^d\d/.test(name)),
    pause: () => supervisor.stopChild('cups'),
    resume: () => supervisor.restartChild('cups'),
    async stop() {
      await supervisor.stop();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
