import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { eventually } from '#test/eventually';
import { bundled } from '#test/bundled';
import { writeRecord } from '../src/processes/process-record.js';
import { Supervisor } from '../src/processes/supervisor.js';
import type { ChildSpec, Pids } from '../src/processes/supervisor.js';
import { awkwardDir, cleanUp, isRunning, openSupervisor } from './fixtures.js';

let dir: string;
beforeEach(() => void (dir = awkwardDir()));

const read = (file: string) => readFileSync(join(dir, file), 'utf8').trim();

/** A shell that runs `first`, starts a grandchild, and is ready once it has noted that one's pid. */
function shell(name: string, first = ':'): ChildSpec {
  return {
    name,
    command: 'sh',
    args: ['-c', `${first}; sleep 300 & echo $! >${name}.grandchild; wait`],
    cwd: dir,
    prepare: () => rmSync(join(dir, `${name}.grandchild`), { force: true }),
    ready: () => grandchildOf(name),
  };
}

function grandchildOf(name: string) {
  const pid = Number(read(`${name}.grandchild`));
  expect(pid).toBeGreaterThan(0);
  return pid;
}

async function startDoomedSupervisor() {
  const program = await bundled(join(import.meta.dirname, 'doomed-supervisor.ts'));
  const doomed = execa(process.execPath, [program, dir], { reject: false });
  cleanUp(() => doomed.kill('SIGKILL'));
  const { parent } = await eventually(() => JSON.parse(read('pids.json')));
  return { doomed, parent, grandchild: grandchildOf('parent') };
}

describe('a child', () => {
  it('is restarted after a kill, once what it had started is gone', async () => {
    const supervisor = await openSupervisor(dir);
    const changes: Pids[] = [];
    const deaths: string[] = [];
    await supervisor.start(shell('agent'));
    const [first, leaf] = [supervisor.pids().agent!, grandchildOf('agent')];
    let leafOutlivedIt = false;
    supervisor.on('died', (_, reason) => deaths.push(reason));
    supervisor.on('change', (pids) => {
      changes.push(pids);
      leafOutlivedIt ||= isRunning(leaf);
    });

    process.kill(first, 'SIGKILL');

    await eventually(() => expect(changes).toEqual([{}, { agent: expect.any(Number) }]));
    expect(isRunning(supervisor.pids().agent)).toBe(true);
    expect(leafOutlivedIt).toBe(false);
    expect(deaths).toEqual(['agent was ended by SIGKILL']);
  });

  it('is tried again and again once it has been up', async () => {
    const supervisor = await openSupervisor(dir);
    await supervisor.start(shell('flaky', 'if [ -e broken ]; then echo x >>tries; exit 1; fi'));
    writeFileSync(join(dir, 'broken'), '');
    const firstGrandchild = grandchildOf('flaky');
    process.kill(supervisor.pids().flaky!, 'SIGKILL');
    await eventually(() => expect(read('tries')).toMatch('x\nx\nx'));

    rmSync(join(dir, 'broken'));

    expect(await eventually(() => grandchildOf('flaky'))).not.toBe(firstGrandchild);
  });

  it.each([
    ['exits', { args: ['-c', 'echo no licence >&2; exit 3'] }, /code 3 [^]*\nno licence$/],
    ['does not exist', { command: '/no/such/program' }, /could not be run.*ENOENT/],
    ['hangs', { ready: () => new Promise(() => {}), readyTimeoutMs: 200 }, /not ready after 200/],
  ])('fails its first start with the cause if it %s', async (_, change, message) => {
    const supervisor = await openSupervisor(dir);

    await expect(supervisor.start({ ...shell('bad'), ...change })).rejects.toThrow(message);
    expect(supervisor.pids()).toEqual({});
  });

  it('can be stopped and restarted alone', async () => {
    const supervisor = await openSupervisor(dir);
    await supervisor.start(shell('one'));
    await supervisor.start(shell('two'));
    const { one, two } = supervisor.pids();

    await supervisor.stopChild('one');
    expect(supervisor.pids()).toEqual({ two });
    expect([one, grandchildOf('one')].filter(isRunning)).toEqual([]);

    await supervisor.restartChild('one');
    expect(isRunning(grandchildOf('one'))).toBe(true);
  });

  it('needs a plain name of its own', async () => {
    const supervisor = await openSupervisor(dir);
    await supervisor.start(shell('one'));

    await expect(supervisor.start(shell('one'))).rejects.toThrow(/already running/);
    await expect(supervisor.start(shell('../one'))).rejects.toThrow(/not a child's name/);
  });
});

describe('stopping', () => {
  it('goes in reverse order, and kills a child that will not go', async () => {
    const supervisor = await openSupervisor(dir);
    await supervisor.start(shell('first', `trap 'echo first >>order; exit' TERM`));
    await supervisor.start({ ...shell('deaf', `trap '' TERM`), stopTimeoutMs: 100 });
    await supervisor.start(shell('last', `trap 'echo last >>order; exit' TERM`));
    const all = Object.entries(supervisor.pids()).flatMap(([name, id]) => [id, grandchildOf(name)]);

    await supervisor.stop();

    expect(read('order')).toBe('last\nfirst');
    expect(all.filter(isRunning)).toEqual([]);
  });

  it('gives a slow child the whole of its time limit', async () => {
    const supervisor = await openSupervisor(dir);
    const slow = shell('slow', `trap 'sleep 6; echo done >drained; exit' TERM`);
    await supervisor.start({ ...slow, stopTimeoutMs: 45_000 });

    await supervisor.stop();

    expect(read('drained')).toBe('done');
  });

  it('also ends a grandchild that left the process group', async () => {
    const supervisor = await openSupervisor(dir);
    const script = `const { pid } = child_process.spawn('sleep', ['300'], { detached: true });
                    fs.writeFileSync('parent.grandchild', String(pid));`;
    await supervisor.start({ ...shell('parent'), command: process.execPath, args: ['-e', script] });

    await supervisor.stop();

    expect(isRunning(grandchildOf('parent'))).toBe(false);
  });

  it('happens even when the supervising program crashes', async () => {
    const { doomed, parent, grandchild } = await startDoomedSupervisor();

    doomed.kill('SIGUSR2');

    expect((await doomed).stderr).toMatch('A bug');
    await eventually(() => expect([parent, grandchild].filter(isRunning)).toEqual([]));
  });

  it('interrupts a start, and refuses later ones', async () => {
    const supervisor = await openSupervisor(dir);
    const starting = supervisor.start({ ...shell('slow'), ready: () => false }).catch(String);
    const { slow } = supervisor.pids();

    await supervisor.stop();

    expect(await starting).toMatch(/before it was ready/);
    expect(isRunning(slow)).toBe(false);
    await expect(supervisor.start(shell('late'))).rejects.toThrow(/being stopped/);
  });
});

describe('opening a folder', () => {
  it('is refused while its supervisor lives, and ends the leftovers once that was killed', async () => {
    const { doomed, parent, grandchild } = await startDoomedSupervisor();

    await expect(Supervisor.open(dir)).rejects.toThrow(`as process ${doomed.pid}`);
    doomed.kill('SIGKILL');
    await doomed;
    process.kill(parent, 'SIGKILL'); // The grandchild's group has now lost its leader too.
    expect(isRunning(grandchild)).toBe(true);

    await openSupervisor(dir);
    expect(isRunning(grandchild)).toBe(false);
  });

  it('spares a process that only has the pid of a leftover', async () => {
    const stranger = execa('sleep', ['300'], { detached: true, reject: false });
    cleanUp(() => stranger.kill());
    const earlier = { pid: stranger.pid!, started: 'some other time' };
    writeRecord(dir, { owner: earlier, processes: [earlier] });

    await (await Supervisor.open(dir)).stop();

    expect(isRunning(stranger.pid)).toBe(true);
    expect(existsSync(join(dir, 'processes.json'))).toBe(false);
  });

  it('lets in only one of two that come at the same moment', async () => {
    const results = await Promise.allSettled([openSupervisor(dir), openSupervisor(dir)]);

    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });
});
