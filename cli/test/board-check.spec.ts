import { join } from 'node:path';
import { eventually } from '#test/eventually';
import { bundled } from '#test/bundled';
import { tempDir } from '#test/temp';
import { MAIN, scanvend } from './board-cli.js';

const FAULTY = [await bundled(join(import.meta.dirname, 'board-faulty-firmware.ts'))];

jest.setTimeout(180_000);

const check = (firmware: string[], options: string[] = []) =>
  scanvend(['board-check', ...options, '--', process.execPath, ...firmware]).child;

const rows = (output: string, result: string) =>
  output
    .split('\n')
    .filter((line) => line.startsWith(result))
    .map((line) => line.slice(9));

/** Starts a check that waits for a board, and returns the login that it prints. */
async function checkWaiting(options: string[]) {
  const { child, output } = scanvend(['board-check', ...options]);
  await eventually(() => expect(output()).toMatch(/Waiting/), { timeoutMs: 60_000 });
  const [, BOARD_URL, BOARD_IMEI, BOARD_SECRET] =
    /Broker +(\S+)\s+IMEI +(\S+)\s+Secret +(\S+)/.exec(output());
  return { child, login: { BOARD_URL, BOARD_IMEI, BOARD_SECRET, BOARD_DIR: tempDir('flash') } };
}

it.concurrent('passes the reference board, in 80 columns', async () => {
  const { exitCode, stdout } = await check([MAIN, 'board', '--coin-ms', '500']);

  expect(stdout).toContain('All 20 checks passed.');
  expect(rows(stdout, 'PASS')).toHaveLength(20);
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  expect(exitCode).toBe(0);
});

it.concurrent('passes a correct board whose acks are lost when the link is cut', async () => {
  const { stdout } = await check([...FAULTY, 'slow-link']);

  expect(rows(stdout, 'FAIL')).toEqual([]);
  expect(rows(stdout, 'PASS')).toHaveLength(20);
});

it.concurrent('fails a board that forgets ids after their ack, on just those rows', async () => {
  const { exitCode, stdout } = await check([...FAULTY, 'forgets-ids']);

  expect(rows(stdout, 'FAIL')).toEqual([
    'A repeated id pays nothing more',
    'A repeated id pays nothing more after a reconnect',
    'A repeated id pays nothing more after 63 other commands',
    'A cancelled id never pays',
    'A cancel of a finished id gives the stored result',
    'A repeated id pays nothing more after a power cut',
  ]);
  expect(stdout).toContain('out is 4, not 3: too many coins dropped.');
  expect(rows(stdout, 'PASS')).toHaveLength(14);
  expect(exitCode).toBe(1);
});

it.concurrent('fails a board that keeps one id too few', async () => {
  const { stdout } = await check([...FAULTY, 'keeps-63']);

  expect(rows(stdout, 'FAIL')).toEqual(['A repeated id pays nothing more after 63 other commands']);
  expect(rows(stdout, 'PASS')).toHaveLength(19);
});

it.concurrent('fails a board that starts its motor before it has stored the id', async () => {
  const { stdout } = await check([...FAULTY, 'stores-late'], ['--answer-seconds', '8']);

  expect(rows(stdout, 'FAIL')).toEqual([
    'A payout that loses power gives unknown and never resumes',
  ]);
  expect(stdout).toContain('Was the id in flash before the motor moved?');
});

it.concurrent('gives each other fault a row of its own', async () => {
  const link = ['long-keepalive', 'no-will', 'obeys-retained', 'wordy'];
  const commands = ['deaf-to-acks', 'pays-repeats', 'any-journal', 'resumes'];
  const { stdout } = await check([...FAULTY, ...link, ...commands], ['--answer-seconds', '8']);

  expect(rows(stdout, 'FAIL')).toEqual([
    'Has a clean session and a keepalive of at most 60 s',
    'Leaves a last will, and comes back after a broken link',
    'A receipt repeats until its ack, then stops',
    'A repeat or a cancel during a payout changes nothing',
    'Another journal gives unknown',
    'A retained command is ignored',
    'A payout that loses power gives unknown and never resumes',
    'Every message has legal fields, size and flags',
  ]);
  expect(stdout).toContain('receipt is over 255 bytes.');
});

it.concurrent('does not pass the power cuts that it cannot make, and drops few coins', async () => {
  const { child, login } = await checkWaiting([]);
  const board = scanvend(['board', '--coin-ms', '0'], login);
  const { exitCode, stdout } = await child;

  expect(rows(stdout, 'NOT RUN')).toEqual([
    'A repeated id pays nothing more after a power cut',
    'A payout that loses power gives unknown and never resumes',
  ]);
  expect(stdout).toContain('18 passed, 0 failed, 2 not run.');
  expect(exitCode).toBe(1);
  // The two checks that were not run would have dropped the other 6.
  expect(stdout).toContain('real coins: up to 15,');
  expect(board.output().match(/ coin {3}/g)).toHaveLength(9);
});

it('stops waiting for a board that never comes', async () => {
  const env = { BOARD_SECRET: 'in-service' };
  const { exitCode, stdout } = await scanvend(['board-check', '--connect-seconds', '1'], env).child;

  expect(stdout).not.toContain(env.BOARD_SECRET);
  expect(stdout).toContain('No hello came within 1 s.');
  expect(stdout).toContain('0 passed, 1 failed, 19 not run.');
  expect(exitCode).toBe(1);
});

it('says so when the firmware ends by itself', async () => {
  const { exitCode, all } = await check(['--eval', 'process.exit(7)']);

  expect(all).toContain('firmware exited with code 7');
  expect(exitCode).toBe(1);
});
