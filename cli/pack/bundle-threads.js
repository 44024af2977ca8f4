// Replaces the program of each worker thread in dist with one CommonJS file, worker.cjs.
//
// A deadline or a shutdown ends a thread at any moment. If the thread is then in Node's loader of
// ES modules, the whole process can abort: in `require` of an ES module on Node 20, 22 and 24, and
// in `import` of CommonJS on Node 24. So a thread is kept out of that loader: by this bundle, and
// for the packages that it leaves out, by `THREAD_FLAGS`.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { bundle } from './bundle.js';

const ROOT = join(import.meta.dirname, '..', '..');

const WORKERS = [
  'dist/services/admin/src/imports/file/worker.js',
  'dist/services/document/src/pdf/worker.js',
];

const BANNER = `'use strict';
const bundleUrl = require('node:url').pathToFileURL(__filename).href;`;

export const bundledInThreads = await bundle(ROOT, {
  entryPoints: WORKERS,
  outbase: 'dist',
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  supported: { 'dynamic-import': false },
  banner: { js: BANNER },
  define: { 'import.meta.url': 'bundleUrl' },
  external: ['@embedpdf/pdfium', 'exceljs'],
});
await Promise.all(WORKERS.map((worker) => rm(join(ROOT, worker))));
