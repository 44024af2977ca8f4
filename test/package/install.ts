import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa, type Options } from 'execa';
import { eventually } from '#test/eventually';
import { START_TIMEOUT_MS } from '#test/stack';
import { tempDir } from '#test/temp';
import type { Stack } from '../../cli/src/stack/stack.js';

export const ROOT = join(import.meta.dirname, '..', '..');

export type Installed = Awaited<ReturnType<typeof install>>;

/** `npm test` has built the project, and a second build would take dist from the other tests. */
export async function packPlatform() {
  const dir = tempDir('tarball');
  const args = ['pack', '--ignore-scripts', '--loglevel=error', '--pack-destination', dir];
  return join(dir, (await execa('npm', args, { cwd: ROOT })).stdout);
}

export async function packAgent() {
  const args = ['run', '--silent', '--ignore-scripts', 'pack:agent', '--', tempDir('tarball')];
  return (await execa('npm', args, { cwd: ROOT })).stdout;
}

export async function filesOf(tarball: string) {
  const { stdout } = await execa('tar', ['-tzf', tarball], { lines: true });
  return stdout.map((file) => file.replace(/^package\//, ''));
}

/** Globally, in a private folder whose name is hidden and breaks careless quoting. */
async function install(name: string, tarball: string, flags: string[]) {
  const prefix = tempDir(".打印 it's here");
  const args = ['install', '--global', '--prefix', prefix, '--no-audit', ...flags, tarball];
  await execa('npm', args, { cwd: prefix, env: { SCARF_ANALYTICS: 'false' } });

  const PATH = [join(prefix, 'bin'), dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter);
  return {
    dir: join(prefix, 'lib', 'node_modules', name),
    /** Runs a command as its user would: with nothing of the checkout's, npm's or Jest's. */
    run([file, ...words]: string[], { cwd = tempDir('cwd'), env }: Options = {}) {
      const own = { PATH, HOME: tempDir('user'), TMPDIR: tempDir('tmp'), NO_COLOR: '1', ...env };
      return execa(file, words, {
        cwd,
        env: own,
        extendEnv: false,
        all: true,
        reject: false,
        forceKillAfterDelay: false,
      });
    },
  };
}

export const installPlatform = (tarball: string) =>
  install('scanvend', tarball, ['--prefer-offline']);

/** With an empty cache and no network, so the tarball must hold all that the agent needs. */
export const installAgent = (tarball: string) =>
  install('scanvend-agent', tarball, ['--offline', '--cache', tempDir('cache')]);

/** `scanvend up` in the user's home folder, which is where a new terminal opens. */
export async function startInstalled(platform: Installed) {
  const HOME = tempDir('user');
  const up = platform.run(['scanvend', 'up'], { cwd: HOME, env: { HOME } });
  const file = join(HOME, '.local/share/scanvend/stack.json');
  await eventually(() => expect(existsSync(file) || up.exitCode !== null).toBe(true), {
    timeoutMs: START_TIMEOUT_MS,
  });
  if (up.exitCode !== null) throw new Error(`scanvend up ended:\n${(await up).all}`);

  return {
    ...(JSON.parse(readFileSync(file, 'utf8')) as Stack),
    stop() {
      up.kill();
      return up;
    },
  };
}
