import { join } from 'node:path';
import { execa } from 'execa';
import { eventually } from '#test/eventually';
import { fromSource } from '#test/from-source';
import { freePort } from '#test/ports';
import { tempDir } from '#test/temp';
import { SandboxClient } from '../src/index.js';
import { SECRET, startBroker } from './broker.js';
import { openShop } from './shop.js';

const IMEI = '868533000000001';
const cleanUps = [];

function run(env) {
  const main = fromSource(join(import.meta.dirname, '../src/main.ts'));
  const child = execa(process.execPath, main, { env, reject: false });
  cleanUps.push(() => child.kill('SIGKILL'));
  return child;
}

afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));

it('loses nothing to kill -9, and stops cleanly on SIGTERM', async () => {
  const env = { PORT: String(await freePort()), SANDBOX_DIR: tempDir('sandbox') };
  const url = `http://127.0.0.1:${env.PORT}`;
  const control = new SandboxClient(url);
  const healthy = () =>
    eventually(async () => expect((await fetch(`${url}/healthz`)).ok).toBe(true));
  const first = run(env);
  const broker = await startBroker();
  cleanUps.push(broker.stop);
  await broker.admit(IMEI);
  await healthy();

  const shop = await openShop(url);
  cleanUps.push(shop.inbox.close);
  shop.inbox.answer = () => 500;
  const { no, pkg } = await shop.place();
  const { transactionId } = await control.pay(pkg);
  await shop.refund(no, 300);

  const { journal } = await control.putBoard(IMEI, { mqttUrl: broker.url, secret: SECRET });
  await control.adjustBoard(IMEI, { coinMs: 100 });
  await eventually(async () => expect((await control.board(IMEI)).connected).toBe(true));
  await broker.send(IMEI, { t: 'dispense', id: 'a', n: 1000, journal });
  await eventually(async () => expect((await control.board(IMEI)).out).toBeGreaterThan(1));

  first.kill('SIGKILL');
  await first;
  const sentBefore = shop.inbox.about(no).length;
  shop.inbox.answer = () => 204;
  const second = run(env);
  await healthy();

  await eventually(async () =>
    expect(await control.payment(pkg)).toMatchObject({
      refundedFen: 300,
      notificationPending: false,
    }),
  );
  expect(shop.inbox.about(no).length).toBeGreaterThan(sentBefore);
  expect((await shop.query(no)).transaction_id).toBe(transactionId);

  const receipt = () => broker.heardFrom(IMEI).find(({ t }) => t === 'receipt');
  await eventually(() => expect(receipt()).toMatchObject({ id: 'a', code: 'unknown' }));
  // The kill may fall between a coin and its count.
  expect([0, 1]).toContain((await control.board(IMEI)).out - receipt().n);

  second.kill('SIGTERM');
  expect(await second).toMatchObject({ exitCode: 0, stderr: '' });
});

it('names the settings that are wrong', async () => {
  const { exitCode, stderr } = await run({ PORT: 'eighty', SANDBOX_DIR: undefined });
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/PORT.*SANDBOX_DIR/);
});
