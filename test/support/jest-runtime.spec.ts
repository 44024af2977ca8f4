// The runtime rests on parts of Jest that may change, and a fault in it could pass any test.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { tempDir } from '#test/temp';

const ROOT = join(import.meta.dirname, '..', '..');

const HELPER = `
  export const calls: string[] = [];
  beforeEach(() => void calls.push('hook'));`;

/** Each file finds everything as new, and then leaves a mess. */
const UNTIDY = `
  import { setTimeout as sleep } from 'node:timers/promises';
  import { calls } from './helper.js';
  it('starts afresh', async () => {
    expect(calls).toEqual(['hook']);
    expect(process.env.LEFT_BEHIND).toBeUndefined();
    expect(jest.isMockFunction(Math.random)).toBe(false);
    expect(Date.now()).toBeGreaterThan(0);
    const marks = Object.getOwnPropertySymbols(sleep(0)).map(String);
    expect(marks.filter((mark) => mark.includes('kResourceStore')).length).toBeLessThan(2);
    await sleep(20);

    process.env.LEFT_BEHIND = 'yes';
    jest.spyOn(Math, 'random');
    jest.useFakeTimers({ now: 0 });
    jest.setTimeout(1);
  });`;

const AFTER = `import { afterThisTest } from ${JSON.stringify(join(import.meta.dirname, 'after-this-test.ts'))};`;

/** The slow test lasts until the quick one has been cleared up. */
const SIDE_BY_SIDE = `${AFTER}
  const done = [];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  it.concurrent('slow', async () => {
    afterThisTest(() => done.push('slow'));
    await released;
    expect(done).toEqual(['given last', 'given first']);
  });
  it.concurrent('quick', async () => {
    afterThisTest(() => release(done.push('given first')));
    afterThisTest(() => done.push('given last'));
  });
  it('later', () => expect(done).toEqual(['given last', 'given first', 'slow']));`;

const FAILING = [
  [
    'a clean-up',
    `${AFTER} it('t', () => afterThisTest(() => { throw Error('stuck'); }));`,
    'stuck',
  ],
  ['an assertion', `type Unused = 1;\n\n\nit('t', () => expect(1).toBe(2));`, '.spec.ts:4:25'],
  ['a hook', `beforeAll(() => { throw Error('in hook'); }); it('t', () => {});`, 'in hook'],
  ['a timeout', `jest.setTimeout(50); it('t', () => new Promise(() => {}));`, 'timeout of 50 ms'],
  [
    'an unhandled rejection',
    `it('t', (done) => { Promise.reject(Error('stray')); setTimeout(done, 50); });`,
    'stray',
  ],
  [
    'an uncaught exception',
    `it('t', (done) => { setTimeout(() => { throw Error('late'); }); setTimeout(done, 50); });`,
    'late',
  ],
  ['a missed assertion', `it('t', () => expect.assertions(1));`, 'one assertion'],
  ['a bad import', `import './absent.js'; it('t', () => {});`, 'absent.ts'],
  ['a module mock', `jest.mock('node:fs'); it('t', () => {});`, 'cannot be mocked'],
  ['a file without tests', '', 'at least one test'],
];

let exitCode: number | undefined;
let results: Record<string, { status: string; message: string }>;

beforeAll(async () => {
  const rootDir = join(tempDir('jest'), 'test');
  mkdirSync(rootDir);
  writeFileSync(join(rootDir, 'helper.ts'), HELPER);
  const passing = { first: UNTIDY, second: UNTIDY, beside: SIDE_BY_SIDE };
  for (const [name, source] of [...FAILING, ...Object.entries(passing)]) {
    writeFileSync(join(rootDir, `${name}.spec.ts`), source);
  }

  const config = JSON.stringify({
    rootDir,
    runtime: join(import.meta.dirname, 'jest-runtime.js'),
    testEnvironment: join(import.meta.dirname, 'jest-environment.js'),
    transform: {},
  });
  const run = await execa('jest', ['--config', config, '--runInBand', '--json'], {
    localDir: ROOT,
    preferLocal: true,
    env: { FORCE_COLOR: '0' },
    reject: false,
  });
  exitCode = run.exitCode;
  results = Object.fromEntries(
    JSON.parse(run.stdout).testResults.map((file) => [basename(file.name, '.spec.ts'), file]),
  );
});

it.each(FAILING)('fails on %s, and says why', (name, _source, cause) => {
  expect(exitCode).toBe(1);
  expect(results[name]).toMatchObject({
    status: 'failed',
    message: expect.stringContaining(cause),
  });
});

it('gives each file its own helpers, environment variables, spies, clock, timeout and context', () => {
  const passed = { status: 'passed', message: '' };
  expect(results).toMatchObject({ first: passed, second: passed });
});

it('clears up after a concurrent test as soon as it ends, and after no other', () => {
  expect(results.beside).toMatchObject({ status: 'passed', message: '' });
});
