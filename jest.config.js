// The code ships as ES modules but is tested as CommonJS: on Node 20, Jest's ESM mode cannot load
// a CommonJS package that requires an ES module, as @nestjs/throttler does.
const esmOnlyPackages = ['@nestjs', 'path-to-regexp', 'p-retry', 'is-network-error', 'get-port'];

export default {
  roots: ['cli', 'libs', 'sandbox', 'services', 'test'],
  testMatch: ['**/*.spec.ts'],
  testTimeout: 60_000,
  moduleNameMapper: {
    '^#libs/(.*)$': '<rootDir>/libs/$1/src/index.ts',
    '^#test/(.*)$': '<rootDir>/test/support/$1.ts',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  transformIgnorePatterns: [`/node_modules/(?!(.*/node_modules/)?(${esmOnlyPackages.join('|')})/)`],
  transform: {
    '\\.[jt]s$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: {
            legacyDecorator: true,
            decoratorMetadata: true,
            useDefineForClassFields: false,
          },
        },
      },
    ],
  },
};
