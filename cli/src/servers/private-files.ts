import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** Makes a folder that only its owner can enter, and returns its absolute path. */
export async function makePrivateDir(dir: string): Promise<string> {
  await mkdir(dir, { recursive: true, mode: 0o700 });
  return resolve(dir);
}

export async function writePrivateFile(file: string, content: string | Uint8Array): Promise<void> {
  await writeFileAtomic(file, Buffer.from(content), { mode: 0o600 });
}

/** The secret in `file`, which is made and stored on first use. */
export async function keepSecret(file: string, make = randomPassword): Promise<string> {
  if (!existsSync(file)) await writePrivateFile(file, make());
  return (await readFile(file, 'utf8')).trim();
}

function randomPassword(): string {
  return randomBytes(24).toString('hex');
}
