import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAccount, createUser, encodeUser, fmtCreds } from '@nats-io/jwt';
import { startService } from '#libs/service';
import { freePort } from '#test/ports';
import { tempDir } from '#test/temp';
import { edgeAgent } from '../src/index.js';

/** A store whose hub and printer are both switched off. */
async function storeSettings() {
  const [dir, user] = [tempDir('agent'), createUser()];
  writeFileSync(
    join(dir, 'creds'),
    fmtCreds(await encodeUser('leaf', user, createAccount()), user),
  );
  return {
    LOG_LEVEL: 'silent',
    AGENT_DIR: dir,
    AGENT_CREDS_FILE: join(dir, 'creds'),
    CENTRE_URL: `http://127.0.0.1:${await freePort()}`,
    HUB_URL: `wss://127.0.0.1:${await freePort()}`,
    NATS_URL: `nats://127.0.0.1:${await freePort()}`,
    PRINTERS: JSON.stringify({ front: `ipp://127.0.0.1:${await freePort()}/ipp/print` }),
  };
}

it('keeps its folder to itself', async () => {
  const settings = await storeSettings();
  const agent = await startService(edgeAgent, settings);
  try {
    await expect(startService(edgeAgent, settings)).rejects.toThrow('Another agent is running');
  } finally {
    await agent.close();
  }
});

it.each([
  ['NATS_SERVER_PATH', 'missing'],
  ['AGENT_CREDS_FILE', 'missing'],
  ['AGENT_CREDS_FILE', 'empty'],
])('does not start when %s names a file that is %s', async (name, file) => {
  const settings = await storeSettings();
  writeFileSync(join(settings.AGENT_DIR, 'empty'), '');
  const environment = { ...settings, [name]: join(settings.AGENT_DIR, file) };
  await expect(startService(edgeAgent, environment)).rejects.toThrow(name);
});

const entry = {
  format: 1,
  attemptId: randomUUID(),
  orderNo: 'A',
  queueName: 'front',
  impressions: 1,
};

it.each([
  ['cut short', '{"format":1,', 'is not a journal entry of format 1'],
  [
    'of a later format',
    JSON.stringify({ ...entry, format: 2 }),
    'is not a journal entry of format 1',
  ],
  [
    'of a queue that is gone',
    JSON.stringify({ ...entry, queueName: 'back' }),
    'which PRINTERS lacks',
  ],
])('does not start over a journal entry %s, and keeps it', async (_case, text, message) => {
  const settings = await storeSettings();
  const file = join(settings.AGENT_DIR, 'journal', `${entry.attemptId}.json`);
  mkdirSync(join(settings.AGENT_DIR, 'journal'));
  writeFileSync(file, text);

  await expect(startService(edgeAgent, settings)).rejects.toThrow(message);
  expect(readFileSync(file, 'utf8')).toBe(text);
});
