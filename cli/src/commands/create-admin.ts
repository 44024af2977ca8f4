import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal, Staff } from '#libs/contracts';
import { CallFailed, connectBus } from '#libs/messaging';
import { createLog, loadSettings, randomPassword, ServiceSettings } from '#libs/runtime';
import type { Stack } from '../stack/stack.js';
import { readPassword } from './read-password.js';

export interface CreateAdminOptions {
  readonly name?: string;
  readonly recover: boolean;
  readonly generate: boolean;
}

const PATIENTLY = { timeoutMs: 30_000 };

/** Whoever holds the services' NATS credentials can do anything already, so it needs no login. */
export async function createAdmin(
  login: string,
  options: CreateAdminOptions,
  home: string,
): Promise<void> {
  const { name, recover, generate } = options;
  if (recover && name !== undefined) throw new Error('--recover does not change a name.');
  const { natsUrl: url, natsCredsFile: credsFile } = await findPlatform(home);
  const password = generate ? randomPassword() : await readPassword();
  const credentials = { login, password, oneTime: generate };

  const { bus, close } = await connectBus(
    { name: 'cli', url, credsFile },
    createLog('cli', 'silent'),
  );
  try {
    const answer = await (recover
      ? bus.call(Staff.recoverAdmin, { credentials }, PATIENTLY)
      : bus.call(Staff.createAdmin, { name: name ?? login, credentials }, PATIENTLY));
    if (answer instanceof Refusal) throw new Error(answer.message);
  } catch (error) {
    if (!(error instanceof CallFailed)) throw error;
    throw new Error(
      `The admin service did not answer through NATS at ${new URL(url).host}. Check that both ` +
        'run, and the credentials. If the login then proves to be taken, add --recover.',
      { cause: error },
    );
  } finally {
    await close();
  }

  console.log(`The platform admin "${login}" ${recover ? 'can log in again' : 'is created'}.`);
  if (generate) console.log(`One-time password, to be changed at the first login: ${password}`);
}

async function findPlatform(home: string): Promise<{ natsUrl: string; natsCredsFile?: string }> {
  const { NATS_URL, NATS_CREDS_FILE } = process.env;
  if (NATS_URL) return loadSettings(ServiceSettings, { NATS_URL, NATS_CREDS_FILE });

  const file = join(home, 'stack.json');
  if (existsSync(file)) return JSON.parse(await readFile(file, 'utf8')) as Stack;
  const start = process.env.npm_lifecycle_event === 'scanvend' ? 'npm start' : 'scanvend up';
  throw new Error(`No stack runs in ${home}. Run ${start}, or set NATS_URL and NATS_CREDS_FILE.`);
}
