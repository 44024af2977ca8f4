import { swcOptions } from './test/support/swc-options.js';

// The code ships as ES modules but is tested as CommonJS: on Node 20, Jest's ESM mode cannot load
// a CommonJS package that requires an ES module, as @nestjs/throttler does.
const esmOnlyPackages = [
  '@nestjs',
  '@peculiar',
  'asn1js',
  'path-to-regexp',
  'p-retry',
  'is-network-error',
  'get-port',
];

const execaPackages = [
  '@sec-ant/readable-stream',
  '@sindresorhus/merge-streams',
  'execa',
  'figures',
  'get-stream',
  'human-signals',
  'is-plain-obj',
  'is-stream',
  'is-unicode-supported',
  'npm-run-path',
  'parse-ms',
  'path-key',
  'pretty-ms',
  'strip-final-newline',
  'unicorn-magic',
  'yoctocolors',
];

const transformed = [...esmOnlyPackages, ...execaPackages].join('|');

export default {
  roots: ['cli', 'libs', 'sandbox', 'services', 'test'],
  testMatch: ['**/*.spec.ts'],
  testTimeout: 60_000,
  maxWorkers: 2,
  // A worker keeps the modules of files that it has run, and at 3 GB is slow to collect and to fork.
  workerIdleMemoryLimit: '600MB',
  // Globals are slow to look up in Jest's sandbox, and NATS logins use these in a tight loop.
  sandboxInjectedGlobals: ['Math', 'Float64Array'],
  globalSetup: './test/support/global-setup.js',
  globalTeardown: './test/support/global-teardown.js',
  moduleNameMapper: {
    '^#libs/(.*)$': '<rootDir>/libs/$1/src/index.ts',
    '^#test/(.*)$': '<rootDir>/test/support/$1.ts',
    // It offers its entry point to `import` only.
    '^unicorn-magic$': '<rootDir>/node_modules/unicorn-magic/node.js',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  transformIgnorePatterns: [`/node_modules/(?!(.*/node_modules/)?(${transformed})/)`],
  transform: { '\\.[jt]s$': ['@swc/jest', swcOptions] },
};
