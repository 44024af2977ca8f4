// The last step of the build. It replaces each program in dist with a bundle, which starts in half
// the time that Node takes to find and link its 2,000 modules. Importing bundle-threads.js does
// the same for the worker threads. All other files stay as they are.
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bundle, NEST_OPTIONS } from './bundle.js';
import { bundledInThreads } from './bundle-threads.js';
import { noticesOf } from './notices.js';

const ROOT = join(import.meta.dirname, '..', '..');

const SERVICES = await readdir(join(ROOT, 'services'), { withFileTypes: true });

const PROGRAMS = [
  'cli/src/main.js',
  'cli/src/stack/fleet.js',
  'sandbox/src/main.js',
  'sandbox/src/printer/engine.js',
  // A customer waits for these to start.
  'services/document/src/images/script.js',
  'services/document/src/office/script.js',
  ...SERVICES.filter((one) => one.isDirectory()).map(({ name }) => `services/${name}/src/main.js`),
];

const LEFT_IN_NODE_MODULES = [
  // They look for files beside their own.
  ...['piscina', 'sharp'],
  // CommonJS that is imported on demand. As a chunk it would have only a default export.
  ...['@peculiar/x509', 'prom-client', 'typeorm/util/StringUtils.js'],
  // It does not run in strict mode.
  'wechatpay-axios-plugin',
  // Large, and loaded only on demand.
  ...['@cantoo/fontkit', '@opentelemetry/*', 'exceljs', 'minio'],
];

const bundled = await bundle(ROOT, {
  entryPoints: PROGRAMS.map((program) => `dist/${program}`),
  outbase: 'dist',
  outdir: 'dist',
  allowOverwrite: true,
  splitting: true,
  // Chunks may run in another order than their modules, and decorators need this first.
  prelude: "import 'reflect-metadata';\n",
  chunkNames: 'chunks/[name]-[hash]',
  external: [...LEFT_IN_NODE_MODULES, ...NEST_OPTIONS],
});
const notices = await noticesOf([...bundled, ...bundledInThreads]);
await writeFile(join(ROOT, 'dist/chunks/NOTICES.txt'), notices);
