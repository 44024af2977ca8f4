import { readdirSync } from 'node:fs';
import { eventually } from '#test/eventually';
import { descendantsOf, stillRunning } from '#test/process-tree';
import { npmRun } from '#test/stack';
import { tempDir } from '#test/temp';

jest.setTimeout(600_000);

// The run's own folder is then one of those that the tests' keeper clears.
const faults = (...flags: string[]) =>
  npmRun('faults', flags, { TMPDIR: process.env.SCANVEND_TEST_DIR! });

it('keeps every promise through a short run', async () => {
  // This seed deletes JetStream's store, kills three processes, loses a receipt and spoils a print.
  const { all, exitCode } = await faults('--seed', '24', '--orders', '48');

  expect(all).toContain('Seed 24 with 48 orders passed');
  expect(all).toMatch(/Needed a person: \d+ of \d+ paid orders/);
  expect(exitCode).toBe(0);
});

it('leaves no process and no data behind when it is interrupted', async () => {
  const dir = tempDir('interrupted');
  const run = npmRun('faults', [], { TMPDIR: dir });
  const processes = await eventually(
    () => {
      // The run, the stack, and the first of its servers.
      const started = descendantsOf(run.pid!);
      expect(readdirSync(dir, { recursive: true })).toContainEqual(
        expect.stringMatching(/logs\/nats\.log$/),
      );
      return started;
    },
    { timeoutMs: 120_000, intervalMs: 200 },
  );
  run.kill('SIGINT');

  expect((await run).all).toContain('Stopped by SIGINT');
  expect(stillRunning(processes)).toEqual([]);
  expect(readdirSync(dir)).not.toContainEqual(expect.stringContaining('scanvend-faults'));
});

it('refuses a count that is no number', async () => {
  expect(await faults('--orders', 'many')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('It must be a whole number from 8 to 10000'),
  });
});
