import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { asTyped } from '../commands/option-values.js';

/** Where the local stack keeps its data. It may be deleted, so it must hold nothing else. */
export function stackHome(): string {
  const home = process.env.SCANVEND_HOME;
  if (home) return asTyped(home);
  // In the user's home folder, .local belongs to all of their programs.
  return resolve(isUsersHome('.') ? '.local/share/scanvend' : '.local');
}

function isUsersHome(dir: string): boolean {
  return existsSync(homedir()) && realpathSync(homedir()) === realpathSync(dir);
}
