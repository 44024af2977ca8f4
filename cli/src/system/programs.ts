import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import which from 'which';

export type Program = 'postgres' | 'nats-server' | 'mosquitto' | 'ippeveprinter' | 'dbus-daemon';

export const HOMEBREW_PREFIXES = ['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'];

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

function serverDirs(): string[] {
  return [
    '/usr/local/sbin',
    '/usr/sbin',
    '/usr/bin',
    ...newestFirst('/usr/lib/postgresql', /^\d+$/),
    ...HOMEBREW_PREFIXES.flatMap((prefix) => [
      join(prefix, 'bin'),
      join(prefix, 'sbin'),
      // Homebrew keeps these off PATH.
      ...newestFirst(join(prefix, 'opt'), /^(postgresql(@\d+)?|cups)$/),
    ]),
  ];
}

function newestFirst(parent: string, pattern: RegExp): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => pattern.test(name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name, 'bin'));
}
