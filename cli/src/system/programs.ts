import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import which from 'which';

export type Program =
  'postgres' | 'nats-server' | 'mosquitto' | 'ippeveprinter' | 'dbus-daemon' | 'cupsd' | 'lpadmin';

const HOMEBREW_PREFIXES = ['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'];

/** Every copy of a program: first those on PATH, then those where packages put servers. */
export function findCopies(program: string): readonly string[] {
  const path = [process.env.PATH ?? '', ...serverDirs()].join(delimiter);
  return which.sync(program, { path, all: true, nothrow: true }) ?? [];
}

export function findProgram(program: Program): string {
  const [file] = findCopies(program);
  if (file === undefined) throw new Error(`${program} is not installed, or not on PATH`);
  return file;
}

export function findChromium(): string | undefined {
  const onMacOs = ['Chromium', 'Google Chrome'].map(
    (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
  );
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  return [...names, ...onMacOs].flatMap(findCopies)[0];
}

/** Looks beside the `mosquitto` in use, since a plugin fits only the version it came with. */
export function findDynamicSecurityPlugin(): string | undefined {
  const [mosquitto] = findCopies('mosquitto');
  if (mosquitto === undefined) return undefined;
  const prefix = join(realpathSync(mosquitto), '..', '..');
  return [
    ...subdirs(join(prefix, 'lib'), /-linux-/), // Debian has one for each architecture.
    join(prefix, 'lib'),
    join(prefix, 'lib64'),
  ]
    .flatMap((dir) => ['so', 'dylib'].map((end) => join(dir, `mosquitto_dynamic_security.${end}`)))
    .find((file) => existsSync(file));
}

function serverDirs(): string[] {
  return [
    '/usr/local/sbin',
    '/usr/sbin',
    '/usr/bin',
    ...subdirs('/usr/lib/postgresql', /^\d+$/).map((dir) => join(dir, 'bin')),
    ...HOMEBREW_PREFIXES.flatMap((prefix) => [
      join(prefix, 'bin'),
      join(prefix, 'sbin'),
      // Homebrew keeps these off PATH.
      ...subdirs(join(prefix, 'opt'), /^(postgresql(@\d+)?|cups)$/).map((dir) => join(dir, 'bin')),
    ]),
  ];
}

/** Those that match, the highest version first. */
function subdirs(parent: string, pattern: RegExp): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => pattern.test(name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name));
}
