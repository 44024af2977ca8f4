import { join } from 'node:path';
import swc from 'unplugin-swc';
import { defineConfig } from 'vitest/config';
import { swcOptions } from './test/support/swc-options.js';

export default defineConfig({
  // SWC, as for the programs that tests run from source.
  oxc: false,
  plugins: [swc.vite({ ...swcOptions, tsconfigFile: false })],
  resolve: {
    alias: [
      { find: /^#libs\/(.*)$/, replacement: join(import.meta.dirname, 'libs/$1/src/index.ts') },
    ],
  },
  test: {
    include: ['{cli,libs,sandbox,services,test}/**/*.spec.ts'],
    globals: true,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    slowTestThreshold: 20_000,
    sequence: { hooks: 'list' },
    maxWorkers: 2,
    // Loading Nest and TypeORM again for every file would cost more than most files' tests.
    isolate: false,
    setupFiles: './test/support/fresh-modules.ts',
    globalSetup: './test/support/global-setup.js',
  },
});
