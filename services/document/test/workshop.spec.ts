import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { eventually } from '#test/eventually';
import { descendantsOf, stillRunning } from '#test/process-tree';
import { tempDir } from '#test/temp';
import type { Sandbox } from '../src/conversion/sandbox.js';
import { Workshop } from '../src/conversion/workshop.js';

function workshopIn(sandbox: Sandbox, deadline = AbortSignal.timeout(50_000)) {
  const dir = tempDir("工坊 it's");
  return new Workshop(deadline, { sandbox, dir, memoryBytes: 300 * 2 ** 20, timeLimitMs: 50_000 });
}

const shell = (script: string) => ({ command: 'sh', args: ['-c', script] });
const node = (script: string) => ({
  command: process.execPath,
  args: ['-e', script],
  reads: [join(process.execPath, '../..')],
});

describe.each(['bubblewrap', 'none'] as const)('with the sandbox %s, a program', (sandbox) => {
  it("works in its own folder, without the service's settings", async () => {
    const workshop = workshopIn(sandbox);
    const exit = await workshop.run({
      ...shell('env >seen; echo oh >&2; exit 3'),
      env: { OWN: '1' },
    });

    expect(exit).toEqual({ code: 3, complaint: 'oh\n' });
    expect(readFileSync(workshop.pathOf('seen'), 'utf8')).toContain('OWN=1');
    expect(readFileSync(workshop.pathOf('seen'), 'utf8')).not.toContain('JEST_WORKER_ID');
  });

  it('rejects the file when it needs more than its memory', async () => {
    const hoard = (mib: number) =>
      node(`try { Buffer.alloc(${mib} << 20, 1) } catch { process.abort() }`);
    expect(await workshopIn(sandbox).run(hoard(20))).toMatchObject({ code: 0 });
    await expect(workshopIn(sandbox).run(hoard(400))).rejects.toMatchObject({
      rejection: { code: 'too_large' },
    });
  });

  it('is ended at the deadline, with all that it started', async () => {
    const deadline = new AbortController();
    const workshop = workshopIn(sandbox, deadline.signal);
    const before = descendantsOf(process.pid).map(({ pid }) => pid);
    const running = workshop.run(shell('sleep 50 & sleep 50 & touch started; wait'));
    await eventually(() => expect(existsSync(workshop.pathOf('started'))).toBe(true));
    const family = descendantsOf(process.pid).filter(({ pid }) => !before.includes(pid));
    expect(family.length).toBeGreaterThanOrEqual(3);

    deadline.abort(new Error('time is up'));

    await expect(running).rejects.toThrow('time is up');
    await eventually(() => expect(stillRunning(family)).toEqual([]));
  });

  it("is the platform's fault, not the file's, when it is not installed", async () => {
    const running = workshopIn(sandbox).run({ command: 'no-such-converter', args: [] });
    await expect(running).rejects.toThrow(/no-such-converter could not be run/);
  });

  it('reaches the network and other files only without the sandbox', async () => {
    const server = createServer((_request, response) => response.end()).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const other = join(tempDir('other'), 'contract');
    writeFileSync(other, 'private');
    const workshop = workshopIn(sandbox);

    const fetched = await workshop.run(node(`http.get('${url}', () => process.exit(0))`));
    const read = await workshop
      .run({ command: 'cat', args: [other] })
      .finally(() => server.close());

    const code = sandbox === 'none' ? 0 : 1;
    expect([fetched.code, read.code]).toEqual([code, code]);
  });
});
