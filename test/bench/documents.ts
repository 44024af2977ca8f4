// Times files from upload to quote through the customer API. docs/documents.md has the method.
import { mkdtempSync, openAsBlob, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import Table from 'cli-table3';
import { Customer } from '../../cli/src/demo/customer.js';
import { waitFor } from '../../cli/src/wait-for.js';
import { makeBenchFiles } from './document-files.js';
import { watchMemory } from './memory.js';
import { median } from './statistics.js';
import { never, type ReadStack, restart, withStack } from './throw-away-stack.js';

const RUNS = 3;

const dir = mkdtempSync(join(tmpdir(), 'scanvend-bench-'));
try {
  const given = process.argv.slice(2);
  const files = given.length > 0 ? given : await makeBenchFiles(dir);
  const head = ['File', 'MB', 'Pages', 'Ready, first', 'Ready, median', 'Quote', 'Peak MB'];
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  await withStack(join(dir, 'home'), ['--split'], async (readStack) => {
    for (const file of files) table.push(await measure(readStack, file));
  });
  console.log(table.toString());
} finally {
  rmSync(dir, { recursive: true, force: true });
}

async function measure(readStack: ReadStack, path: string) {
  const customer = await Customer.logIn(readStack().gatewayUrl, 'bench');
  const stopWatching = watchMemory(await restartService(readStack, customer));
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
  const times = [ready[0], median(ready), median(quoted)].map(seconds);
  const megabytes = (file.content.size / 1e6).toFixed(1);
  return [file.name, megabytes, pages, ...times, Math.round(stopWatching() / 1e6)];
}

/** So that each file meets a cold process, whose peak memory is that file's own. */
async function restartService(readStack: ReadStack, customer: Customer) {
  await restart(readStack, 'document');
  const answers = () => customer.api.post('/v1/documents', { name: 'probe', sizeBytes: 1 });
  await waitFor('the service to answer', answers, never);
  return readStack().pids.document;
}
