import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAccount, createOperator, createUser, encodeUser, fmtCreds } from '@nats-io/jwt';
import { loadSettings } from '#libs/runtime';
import { tempDir } from '#test/temp';
import { AdminSettings } from '../../services/admin/src/config.js';
import { DeviceCommandSettings } from '../../services/device-command/src/config.js';
import { DocumentSettings } from '../../services/document/src/config.js';
import { GatewaySettings } from '../../services/gateway/src/config.js';
import { BridgeSettings } from '../../services/mqtt-bridge/src/config.js';
import { PaymentSettings } from '../../services/payment/src/config.js';
import { PrintDispatchSettings } from '../../services/print-dispatch/src/config.js';

const SETTINGS = {
  admin: AdminSettings,
  'device-command': DeviceCommandSettings,
  document: DocumentSettings,
  gateway: GatewaySettings,
  'mqtt-bridge': BridgeSettings,
  payment: PaymentSettings,
  'print-dispatch': PrintDispatchSettings,
};

const dir = tempDir('settings');
const [creds, mistyped, text, missing] = ['creds', 'mistyped', 'text', 'missing'].map((name) =>
  join(dir, name),
);
const [account, user] = [createAccount(), createUser()];
writeFileSync(creds, fmtCreds(await encodeUser('user', user, account), user));
writeFileSync(mistyped, readFileSync(creds, 'utf8').replace(/^SU.*/m, `SU${'A'.repeat(56)}`));
writeFileSync(text, 'Neither credentials nor a certificate');

const key = () => randomBytes(32).toString('hex');
const production = {
  NODE_ENV: 'production',
  NATS_URL: 'nats://nats-0.nats:4222, nats://nats-1.nats:4222',
  NATS_CREDS_FILE: creds,
  NATS_SYSTEM_CREDS_FILE: creds,
  NATS_OPERATOR_SIGNING_SEED: Buffer.from(createOperator().getSeed()).toString(),
  NATS_CENTRE_ACCOUNT: account.getPublicKey(),
  DATABASE_URL: 'postgres://role:password@postgres/scanvend',
  SECRETS_KEY: key(),
  SESSION_KEY: key(),
  BRIDGE_KEY: key(),
  MQTT_URL: 'mqtt://mosquitto',
  MQTT_USERNAME: 'bridge',
  MQTT_PASSWORD: key(),
  WECHAT_PAY_URL: 'https://pay.example',
  WECHAT_API_URL: 'https://api.example',
  PUBLIC_URL: 'https://shop.example',
  HUB_PUBLIC_URL: 'wss://shop.example',
  FILES_DIR: join(dir, 'not', 'made', 'yet'),
  S3_BUCKET: 'scanvend',
  S3_ACCESS_KEY: 'document',
  S3_SECRET_KEY: key(),
};

const load = (service: string, change = {}) =>
  loadSettings(SETTINGS[service], { ...production, ...change });

it.each(Object.keys(SETTINGS))('takes sound production settings for %s', (service) => {
  expect(load(service)).toMatchObject({ nodeEnv: 'production', natsCredsFile: creds });
});

const SANDBOX = 'http://sandbox:7104';
const COUNTING = Buffer.from([...Array(32).keys()]).toString('hex');
const WORDS = Buffer.from('The quick brown fox jumps over a').toString('hex');

it.each([
  ['payment', 'WECHAT_PAY_URL', SANDBOX],
  ['payment', 'WECHAT_API_URL', 'https://127.0.0.1:7104'],
  ['payment', 'PUBLIC_URL', 'http://shop.example'],
  ['payment', 'SECRETS_KEY', '5e'.repeat(32)],
  ['admin', 'WECOM_API_URL', SANDBOX],
  ['admin', 'STICKER_BASE_URL', 'https://localhost'],
  ['document', 'PUBLIC_URL', 'https://[::1]'],
  ['print-dispatch', 'HUB_PUBLIC_URL', 'wss://127.0.0.1:7123'],
  ['print-dispatch', 'GATEWAY_PUBLIC_URL', 'http://shop.example'],
  ['gateway', 'SESSION_KEY', '0123456789abcdef'.repeat(4)],
  ['device-command', 'BRIDGE_KEY', COUNTING],
  ['mqtt-bridge', 'BRIDGE_KEY', WORDS],
])('refuses in production, and only there, %s with %s=%s', (service, name, value) => {
  expect(() => load(service, { [name]: value })).toThrow(
    new RegExp(`^${name} must [^;]*, since NODE_ENV is production$`),
  );
  expect(() => load(service, { [name]: value, NODE_ENV: 'sandbox' })).not.toThrow();
});

it('wants HTTPS of the address at which phones reach S3, and not of the inner one', () => {
  const inner = { FILE_STORE: 's3', S3_ENDPOINT: 'http://seaweedfs:8333' };

  expect(() => load('document', inner)).toThrow(/^S3_PUBLIC_ENDPOINT, or else S3_ENDPOINT, must/);
  expect(() =>
    load('document', { ...inner, S3_PUBLIC_ENDPOINT: 'https://s3.example' }),
  ).not.toThrow();
});

it.each([
  ['gateway', 'NATS_CREDS_FILE', 'missing', missing],
  ['gateway', 'NATS_CREDS_FILE', 'a folder', dir],
  ['gateway', 'NATS_CREDS_FILE', 'something else', text],
  ['gateway', 'NATS_CREDS_FILE', 'a file with a mistyped seed', mistyped],
  ['gateway', 'NATS_URL', 'wrong in its second part', 'nats://one,two'],
  ['gateway', 'NATS_STREAM_REPLICAS', 'more than NATS allows', '6'],
  ['gateway', 'STOP_DELAY_MS', 'the whole of the time limit', '25000'],
  ['payment', 'DATABASE_MIGRATIONS', 'unknown', 'skip'],
  ['print-dispatch', 'NATS_SYSTEM_CREDS_FILE', 'missing', missing],
  ['print-dispatch', 'HUB_CA_FILE', 'missing', missing],
  ['print-dispatch', 'HUB_CA_FILE', 'something else', text],
  ['print-dispatch', 'NATS_OPERATOR_SIGNING_SEED', 'mistyped', `SO${'A'.repeat(56)}`],
  ['print-dispatch', 'NATS_CENTRE_ACCOUNT', 'mistyped', `A${'B'.repeat(55)}`],
  ['document', 'FILES_DIR', 'a file', text],
  ['document', 'SCRATCH_DIR', 'under a file', join(text, 'scratch')],
])("names %s's %s when it is %s", (service, name, _fault, value) => {
  expect(() => load(service, { [name]: value })).toThrow(new RegExp(`^${name} must [^;]*$`));
});
