/** They check deployment and packaging, and are run by `npm run test:deploy`. */
export const DEPLOYMENT = ['cluster', 'deploy', 'package'].map((name) => `<rootDir>/test/${name}/`);

/** It keeps both cores busy by itself, and is run by `npm run test:faults`. */
const FAULT_RUN = '<rootDir>/test/faults/short-run';

export default {
  roots: ['cli', 'libs', 'sandbox', 'services', 'test'],
  testMatch: ['**/*.spec.ts'],
  testPathIgnorePatterns: ['/node_modules/', ...DEPLOYMENT, FAULT_RUN],
  // Only for a test that hangs. Beside two stacks, one can take several times as long as alone.
  testTimeout: 120_000,
  // Enough to keep two cores busy while some specs wait, and few enough for 8 GB.
  maxWorkers: 4,
  // Node never unloads a module, so a worker is replaced once it has gathered too many.
  workerIdleMemoryLimit: '600MB',
  globalSetup: './test/support/global-setup.js',
  globalTeardown: './test/support/global-teardown.js',
  testSequencer: './test/support/jest-sequencer.js',
  runtime: './test/support/jest-runtime.js',
  testEnvironment: './test/support/jest-environment.js',
  transform: {},
};
