import { npmRun } from '#test/stack';

jest.setTimeout(600_000);

it('keeps every promise through a short run', async () => {
  // This seed deletes JetStream's store, kills three processes, loses a receipt and spoils a print.
  const flags = ['--seed', '24', '--orders', '48'];
  // The run's own folder is then one of those that the tests' keeper clears.
  const env = { TMPDIR: process.env.SCANVEND_TEST_DIR! };

  const { all, exitCode } = await npmRun('faults', flags, env);

  expect(all).toContain('Seed 24 with 48 orders passed');
  expect(all).toMatch(/Needed a person: \d+ of \d+ paid orders/);
  expect(exitCode).toBe(0);
});
