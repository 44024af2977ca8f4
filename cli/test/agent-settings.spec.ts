import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '#test/temp';
import { configureAgent } from '../src/agent/agent-environment.js';
import { readSettingsFile } from '../src/agent/settings-file.js';

const URLS = '"CENTRE_URL": "https://centre.example", "HUB_URL": "wss://hub.example"';

async function configure(content: string | Buffer, shell = {}, dir = tempDir('agent')) {
  writeFileSync(join(dir, 'agent.json'), content);
  return (await configureAgent(dir, await readSettingsFile(dir), shell)).settings;
}

it('reads agent.json as Notepad saves it, under the environment', async () => {
  const dir = tempDir('agent');
  const text = `\uFEFF{${URLS},\r\n"HEARTBEAT_MS": 1000, "LEASE_POLL_MS": "2000",\r\n
    "HUB_CA_FILE": "ca.pem", "SUMATRA_PATH": "tools/s.exe", "POWERSHELL_PATH": "pwsh",
    "PRINTERS": {"前台": "windows:HP 激光"}}`;

  const settings = await configure(text, { LEASE_POLL_MS: '3000', HEARTBEAT_MS: '' }, dir);

  expect(settings).toMatchObject({
    heartbeatMs: 1_000,
    leasePollMs: 3_000,
    agentDir: dir,
    hubCaFile: join(dir, 'ca.pem'),
    sumatraPath: join(dir, 'tools', 's.exe'),
    powershellPath: 'pwsh',
    printers: new Map([['前台', { driver: 'windows', queue: 'HP 激光' }]]),
  });
});

it.each([
  ['a stray comma', `{${URLS},}`, ' is not valid JSON'],
  ['a bare backslash', String.raw`{"SUMATRA_PATH": "C:\Apps"}`, ' is not valid JSON'],
  ['one that JSON takes', String.raw`{"SUMATRA_PATH": "C:\tools"}`, ': SUMATRA_PATH holds a'],
  ['another encoding', Buffer.from(`\uFEFF{${URLS}}`, 'utf16le'), ' is not in UTF-8'],
  ['a list', '[]', ': it must be a JSON object'],
  ['a misspelt name', `{${URLS}, "HEARTBEAT": 1}`, ': "HEARTBEAT" is not a setting'],
  ['a value out of range', `{${URLS}, "HEARTBEAT_MS": 1}`, ': HEARTBEAT_MS must be'],
  ['printers in a list', `{${URLS}, "PRINTERS": ["a"]}`, ': PRINTERS must be like'],
  ['a wrong address', `{${URLS}, "PRINTERS": {"a": "b"}}`, ': PRINTERS must be'],
  ['a missing setting', '{}', ': CENTRE_URL must be'],
])('names the file and the cause for %s', async (_case, content, message) => {
  await expect(configure(content)).rejects.toThrow(`agent.json${message}`);
});
