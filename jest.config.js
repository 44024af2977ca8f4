/** They check deployment and packaging, and are run by `npm run test:deploy`. */
export const DEPLOYMENT = ['cluster', 'deploy', 'package'].map((name) => `<rootDir>/test/${name}/`);

export default {
  roots: ['cli', 'libs', 'sandbox', 'services', 'test'],
  testMatch: ['**/*.spec.ts'],
  testPathIgnorePatterns: ['/node_modules/', ...DEPLOYMENT],
  testTimeout: 60_000,
  maxWorkers: 2,
  // Node never unloads a module, so a worker is replaced once it has gathered too many.
  workerIdleMemoryLimit: '600MB',
  globalSetup: './test/support/global-setup.js',
  globalTeardown: './test/support/global-teardown.js',
  testSequencer: './test/support/jest-sequencer.js',
  runtime: './test/support/jest-runtime.js',
  testEnvironment: './test/support/jest-environment.js',
  transform: {},
};
