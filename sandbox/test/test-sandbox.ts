import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { newRsaKey } from '#test/rsa-keys';
import { tempDir } from '#test/temp';
import { SandboxClient, startSandbox } from '../src/index.js';
import { openShop } from './shop.js';

/** A sandbox in a folder of its own, which keeps its port across restarts. */
export async function startTestSandbox(speedUp?: number) {
  const dir = tempDir('sandbox');
  const options = { dir, speedUp, newRsaKey, port: await freePort() };
  let sandbox = await startSandbox(options);
  const { url } = sandbox;
  return {
    url,
    dir,
    control: new SandboxClient(url),
    async restart() {
      await sandbox.close();
      // By the time a connection is refused, clients have seen their kept-alive ones close.
      await eventually(() =>
        expect(fetch(url)).rejects.toMatchObject({ cause: { code: 'ECONNREFUSED' } }),
      );
      sandbox = await startSandbox(options);
    },
    stop: () => sandbox.close(),
  };
}

/** One sandbox and shop for the file, put back to their defaults after each test. */
export function useShop() {
  const bench = {
    sandbox: undefined,
    control: undefined as SandboxClient,
    shop: undefined,
    adjust: (changes) => bench.control.adjustMerchant(bench.shop.credentials.mchId, changes),
    /** An order that is paid, with no notification. */
    async sell(changes = {}, options = {}) {
      const placed = await bench.shop.place(changes);
      return { ...placed, ...(await bench.control.pay(placed.pkg, 0, options)) };
    },
  };
  beforeAll(async () => {
    bench.sandbox = await startTestSandbox();
    bench.control = bench.sandbox.control;
    bench.shop = await openShop(bench.sandbox.url);
  });
  afterEach(async () => {
    jest.restoreAllMocks();
    await bench.control.clearFaults();
    await bench.adjust({ refunds: 'succeed', refundNotifications: 1, shippingManaged: false });
  });
  afterAll(async () => {
    bench.shop.inbox.close();
    await bench.sandbox.stop();
  });
  return bench;
}

/** Until the test ends, the clock moves only when `nowMs` is changed. */
export function stopClock(nowMs = Date.now()) {
  const clock = { nowMs };
  jest.spyOn(Date, 'now').mockImplementation(() => clock.nowMs);
  return clock;
}
