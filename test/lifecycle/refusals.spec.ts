import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAccount, createUser, encodeUser, fmtCreds } from '@nats-io/jwt';
import { InvalidSettings } from '#libs/runtime';
import { hubSettings } from '#test/enrolment';
import { startBroker } from '#test/mosquitto';
import { TestBed } from '#test/service';
import { tempDir } from '#test/temp';
import { catalog } from '../../services/catalog/src/index.js';
import { mqttBridge } from '../../services/mqtt-bridge/src/index.js';
import { printDispatch } from '../../services/print-dispatch/src/index.js';

// Settings that are well formed, and that only the server at the other end can find wrong.

const strangersCreds = join(tempDir('refusals'), 'stranger.creds');
let bed: TestBed;

beforeAll(async () => {
  bed = await TestBed.create();
  const user = createUser();
  writeFileSync(strangersCreds, fmtCreds(await encodeUser('user', user, createAccount()), user));
});
afterAll(() => bed.close());

async function expectRefused(start: Promise<unknown>, message: RegExp) {
  await expect(start).rejects.toThrow(message);
  await expect(start).rejects.toBeInstanceOf(InvalidSettings);
}

it.each([
  ['password', 'wrong', /^DATABASE_URL is refused: password authentication failed/],
  ['pathname', 'absent', /^DATABASE_URL is refused: database "absent" does not exist/],
  ['password', '50%off', /^DATABASE_URL cannot be used: URI malformed/],
  ['search', 'sslmode=verify-full', /^DATABASE_URL cannot be used: .*does not support SSL/],
])('names DATABASE_URL when its %s is %s', async (part, value, message) => {
  const url = new URL((await bed.environmentOf(catalog)).DATABASE_URL!);
  url[part] = value;

  await expectRefused(bed.start(catalog, { DATABASE_URL: url.href }), message);
});

it.each([
  ["another hub's", strangersCreds],
  ['not set', ''],
])('names NATS_CREDS_FILE when it is %s', async (_fault, NATS_CREDS_FILE) => {
  await expectRefused(bed.start(catalog, { NATS_CREDS_FILE }), /^NATS_CREDS_FILE must/);
});

it("names NATS_SYSTEM_CREDS_FILE when it is another hub's", async () => {
  const settings = { ...hubSettings(bed.hub), NATS_SYSTEM_CREDS_FILE: strangersCreds };

  await expectRefused(bed.start(printDispatch, settings), /^NATS_SYSTEM_CREDS_FILE must/);
});

it('names NATS_STREAM_REPLICAS when NATS is a single server', async () => {
  const start = bed.start(catalog, { NATS_STREAM_REPLICAS: '3' });

  await expectRefused(start, /^NATS_STREAM_REPLICAS must be 1/);
});

it('names MQTT_PASSWORD when it is wrong', async () => {
  const broker = await startBroker();
  const start = bed.start(mqttBridge, {
    BRIDGE_KEY: '5e'.repeat(32),
    MQTT_URL: broker.url,
    MQTT_USERNAME: broker.bridgeUsername,
    MQTT_PASSWORD: 'wrong',
  });

  await expectRefused(start, /^MQTT_USERNAME and MQTT_PASSWORD must/).finally(broker.stop);
});
