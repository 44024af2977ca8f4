import { eventually } from '#test/eventually';
import { createLog } from './log.js';
import { Sweep } from './sweep.js';

function start(pass: () => Promise<boolean>, intervalMs = 600_000) {
  const sweep = new (class extends Sweep {
    protected pass = pass;
  })(createLog('test', 'silent'), intervalMs);
  sweep.onApplicationBootstrap();
  return sweep;
}

it('runs again at once while there is more, and once more for wake-ups during a pass', async () => {
  const pass = jest
    .fn(async () => false)
    .mockResolvedValueOnce(true)
    .mockImplementationOnce(async () => (sweep.wake(), sweep.wake(), false));
  const sweep = start(pass);

  await eventually(() => expect(pass).toHaveBeenCalledTimes(3));
  await sweep.onModuleDestroy();
  expect(pass).toHaveBeenCalledTimes(3);
});

it('outlives a pass that throws', async () => {
  const pass = jest.fn(() => Promise.reject(new Error('database down')));
  const sweep = start(pass, 1);

  await eventually(() => expect(pass.mock.calls.length).toBeGreaterThan(2));
  await sweep.onModuleDestroy();
});
