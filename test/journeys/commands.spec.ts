import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '#test/eventually';
import { makePdf } from '#test/pdf';
import { descendantsOf, stillRunning } from '#test/process-tree';
import { npmRun, START_TIMEOUT_MS } from '#test/stack';
import { tempDir } from '#test/temp';

jest.setTimeout(START_TIMEOUT_MS);

function fileWith(name: string, content: string | Buffer) {
  const path = join(tempDir(), name);
  writeFileSync(path, content);
  return path;
}

describe('npm run demo', () => {
  it('prints a built-in page and drops ten coins, and leaves no files', async () => {
    const TMPDIR = tempDir();

    const { exitCode, all } = await npmRun('demo', [], { TMPDIR });

    expect(all).toMatch(/order_placed.*earnings_booked.*Operator.*¥0.11.*✔ 1 page at the printer/s);
    expect(all).toMatch(/Coins order.*order_placed.*District reseller.*¥3.00.*✔ 10 coins dropped/s);
    expect(exitCode).toBe(0);
    expect(readdirSync(TMPDIR).filter((name) => name.startsWith('scanvend'))).toEqual([]);
  });

  it('prints the file that it is given', async () => {
    const samples = process.env.SAMPLES_DIR;
    const file = samples
      ? join(samples, 'documents', 'zh-quarterly-report.pdf')
      : fileWith('季度 报告.pdf', await makePdf({ pages: 22 }));

    const { exitCode, all } = await npmRun('demo', [file]);

    expect(all).toMatch(/¥4.40: paid, delivered.*✔ 22 pages at the printer.*✔ 10 coins dropped/s);
    expect(exitCode).toBe(0);
  });

  it('fails with the cause when the file is refused', async () => {
    const { exitCode, all } = await npmRun('demo', [fileWith('broken.pdf', '%PDF-1.7\nbroken')]);

    expect(all).toContain('broken.pdf was refused (damaged)');
    expect(exitCode).toBe(1);
  });

  it.each([
    [() => join(tempDir(), 'absent.pdf'), 'no such file'],
    [() => tempDir(), 'is not a file'],
    [() => fileWith('empty.pdf', ''), 'is empty'],
  ])('starts nothing for a path that cannot be printed: %#', async (path, cause) => {
    const { exitCode, all } = await npmRun('demo', [path()]);

    expect(all).toContain(cause);
    expect(all).not.toContain('PostgreSQL');
    expect(exitCode).toBe(1);
  });
});

describe('npm start', () => {
  it.each(['-1', '1.5', '101', 'two'])('refuses --spare-boards %s', async (count) => {
    const home = tempDir();

    const { exitCode, all } = await npmRun('start', ['--spare-boards', count], {
      SCANVEND_HOME: home,
    });

    expect(all).toContain('whole number from 0 to 100');
    expect([exitCode, readdirSync(home)]).toEqual([1, []]);
  });

  it('names a bad setting, and stops what it had started', async () => {
    const npm = npmRun('start', [], { SCANVEND_HOME: tempDir(), RATE_LIMIT_PER_MINUTE: 'lots' });
    const processes = await eventually(
      () => {
        const found = descendantsOf(npm.pid!);
        expect(found.length).toBeGreaterThan(5);
        return found;
      },
      { timeoutMs: 60_000 },
    );

    const { exitCode, all } = await npm;

    expect(all).toContain('RATE_LIMIT_PER_MINUTE must be a whole number');
    expect([exitCode, stillRunning(processes)]).toEqual([1, []]);
  });

  it('leaves no process when it is interrupted while it starts', async () => {
    const npm = npmRun('start', [], { SCANVEND_HOME: tempDir() });
    const processes = await eventually(
      () => {
        const found = descendantsOf(npm.pid!);
        expect(found.length).toBeGreaterThan(3);
        return found;
      },
      { timeoutMs: 60_000 },
    );

    npm.kill('SIGINT');

    expect((await npm).all).toContain('Stopped.');
    expect(stillRunning(processes)).toEqual([]);
  });
});
