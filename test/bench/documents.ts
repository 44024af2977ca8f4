// Times files from upload to quote through the customer API. docs/documents.md has the method.
import { existsSync, mkdtempSync, openAsBlob, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import Table from 'cli-table3';
import { execa } from 'execa';
import { Customer } from '../../cli/src/demo/customer.js';
import type { Stack } from '../../cli/src/stack/stack.js';
import { waitFor } from '../../cli/src/wait-for.js';
import { makeBenchFiles } from './document-files.js';
import { watchMemory } from './memory.js';

const RUNS = 3;
const START_MS = 300_000;
const never = new AbortController().signal;

const dir = mkdtempSync(join(tmpdir(), 'scanvend-bench-'));
const stackFile = join(dir, 'home', 'stack.json');
const readStack = (): Stack & { pids: Record<string, number> } =>
  JSON.parse(readFileSync(stackFile, 'utf8'));

const given = process.argv.slice(2);
const files = given.length > 0 ? given : await makeBenchFiles(dir);
const stack = execa(process.execPath, ['dist/cli/src/main.js', 'up', '--split'], {
  env: { SCANVEND_HOME: join(dir, 'home'), RATE_LIMIT_PER_MINUTE: '100000' },
  stderr: 'inherit',
  reject: false,
});
try {
  await waitFor('the stack', async () => existsSync(stackFile), never, START_MS);
  const head = ['File', 'MB', 'Pages', 'Ready, first', 'Ready, median', 'Quote', 'Peak MB'];
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  for (const file of files) table.push(await measure(file));
  console.log(table.toString());
} finally {
  stack.kill();
  await stack;
  rmSync(dir, { recursive: true, force: true });
}

async function measure(path: string) {
  const customer = await Customer.logIn(readStack().gatewayUrl, 'bench');
  const stopWatching = watchMemory(await restartService(customer));
  const file = { name: basename(path), content: await openAsBlob(path) };
  const [ready, quoted] = [[] as number[], [] as number[]];
  let pages = 0;

  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    const document = await customer.upload(file);
    if (document.refusal) throw new Error(`${file.name}: ${document.refusal.message}`);
    ready.push(performance.now() - start);
    const items = [{ documentId: document.id }];
    await customer.api.post('/v1/quotes', { machineCode: readStack().printers[0].code, items });
    quoted.push(performance.now() - start - ready[run]);
    pages = document.pages!;
  }

  const seconds = (ms: number) => `${(ms / 1_000).toFixed(1)} s`;
  const median = (all: number[]) => all.toSorted((a, b) => a - b)[RUNS >> 1];
  const times = [ready[0], median(ready), median(quoted)].map(seconds);
  const megabytes = (file.content.size / 1e6).toFixed(1);
  return [file.name, megabytes, pages, ...times, Math.round(stopWatching() / 1e6)];
}

/** So that each file meets a cold process, whose peak memory is that file's own. */
async function restartService(customer: Customer) {
  const old = readStack().pids.document;
  process.kill(old, 'SIGTERM');
  await waitFor('a new process', async () => (readStack().pids.document ?? old) !== old, never);
  const answers = () => customer.api.post('/v1/documents', { name: 'probe', sizeBytes: 1 });
  await waitFor('the service to answer', answers, never);
  return readStack().pids.document;
}
