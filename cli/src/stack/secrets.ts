import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { keepSecret, makePrivateDir } from '../servers/private-files.js';

/** 32 random bytes in hex, made on first use and kept in the stack's home. */
export async function keepKey(home: string, name: string): Promise<string> {
  const dir = await makePrivateDir(join(home, 'keys'));
  return keepSecret(join(dir, name), () => randomBytes(32).toString('hex'));
}
