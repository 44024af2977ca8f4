// Ending a thread inside Node's loader of ES modules aborts the process, but only once in thousands
// of stops. So these check the cause: that no thread gets there.
import 'reflect-metadata';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Piscina } from 'piscina';
import { createLog } from '#libs/runtime';
import { tempDir } from '#test/temp';
import { TableReader } from '../../services/admin/src/imports/file/table-reader.js';
import type { DocumentSettings } from '../../services/document/src/config.js';
import { PdfPool } from '../../services/document/src/pdf/pdf-pool.js';

const log = createLog('test', 'silent');

const PROBE = `module.exports = () => ({
  canRequireModules: process.features.require_module,
  loaded: Object.keys(require.cache),
});`;

async function importThread() {
  const reader = new TableReader(log);
  await reader.read(Buffer.from('门店,机器名称,IMEI\n万达店,1号,868533012345671'));
  return reader['thread']!;
}

function pdfThread() {
  return new PdfPool(1, { pdfMemoryBytes: 2 ** 28 } as DocumentSettings, log)['threads'];
}

it.each<[string, () => Piscina | Promise<Piscina>]>([
  ['imports', importThread],
  ['PDFs', pdfThread],
])('the thread for %s loads no ES module, at its start or later', async (_work, start) => {
  const filename = join(tempDir('probe'), 'probe.cjs');
  writeFileSync(filename, PROBE);
  const pool = await start();

  const { canRequireModules, loaded } = await pool
    .run(undefined, { filename })
    .finally(() => pool.destroy());

  expect(loaded).toContain(pool.options.filename);
  expect(loaded.filter((file: string) => file.endsWith('.mjs'))).toEqual([]);
  expect(canRequireModules).toBe(false);
  expect(readFileSync(pool.options.filename!, 'utf8').match(/\bimport\(.*/g)).toBeNull();
});
