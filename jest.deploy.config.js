import config, { DEPLOYMENT } from './jest.config.js';

export default {
  ...config,
  roots: DEPLOYMENT,
  testPathIgnorePatterns: ['/node_modules/'],
  // Hardly any of these waits.
  maxWorkers: 2,
};
