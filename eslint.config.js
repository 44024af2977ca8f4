import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import jest from 'eslint-plugin-jest';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const tests = ['**/*.spec.ts', '**/test/**/*.ts'];

export default defineConfig(
  globalIgnores([
    '**/dist',
    'coverage',
    '.local',
    'libs/contracts/src/gen',
    'apps/*/src/api/schema.d.ts',
  ]),
  js.configs.recommended,
  {
    files: ['**/*.{js,cjs}'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly' } },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.build.json' } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      // A Nest module is an empty class with a decorator.
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      // Entities and replies are plain shapes, written as classes so that they can be decorated.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['apps/miniapp/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    languageOptions: { parserOptions: { project: './apps/miniapp/tsconfig.json' } },
  },
  {
    files: ['apps/console/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [reactHooks.configs.flat.recommended],
    languageOptions: { parserOptions: { project: './apps/console/tsconfig.json' } },
  },
  { files: ['apps/miniapp/*.js'], languageOptions: { sourceType: 'commonjs' } },
  {
    files: tests,
    extends: [typescript.configs.recommended, jest.configs['flat/recommended']],
    rules: {
      'jest/expect-expect': [
        'error',
        { assertFunctionNames: ['expect*', '*.expect*', 'fc.assert'] },
      ],
      'jest/no-disabled-tests': 'error',
    },
  },
  {
    // Helpers assert on behalf of the test that calls them.
    files: tests,
    ignores: ['**/*.spec.ts', '**/*.scenarios.ts'],
    rules: { 'jest/no-standalone-expect': 'off' },
  },
);
