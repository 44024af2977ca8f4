import { readdirSync } from 'node:fs';
import { eventually } from '#test/eventually';
import { descendantsOf, stillRunning } from '#test/process-tree';
import { npmRun, START_TIMEOUT_MS } from '#test/stack';
import { tempDir } from '#test/temp';

jest.setTimeout(START_TIMEOUT_MS);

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
  expect(await npmRun('faults', ['--orders', 'many'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('It must be a whole number from 8 to 10000'),
  });
});
