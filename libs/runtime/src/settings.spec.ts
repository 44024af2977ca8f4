import 'reflect-metadata';
import { StatefulSettings } from './service-settings.js';
import { KeySetting, loadSettings } from './settings.js';

class Settings extends StatefulSettings {
  @KeySetting('SECRETS_KEY')
  secretsKey!: string;
}

const valid = {
  NATS_URL: 'nats://nats:4222',
  DATABASE_URL: 'postgres://scanvend_order:p%40ss@db_1/scanvend?sslmode=require',
  SECRETS_KEY: 'ab'.repeat(32),
};

it('reads what is given, and takes an empty variable for one that is not set', () => {
  const settings = loadSettings(Settings, {
    ...valid,
    DATABASE_POOL_SIZE: '3',
    HOST: '',
    PORT: '',
  });

  expect(settings).toMatchObject({
    natsUrl: valid.NATS_URL,
    databasePoolSize: 3,
    host: '127.0.0.1',
  });
  expect(settings.port).toBeUndefined();
});

it.each([
  [{ PORT: 'http' }, 'PORT must be a whole number from 0 to 65535'],
  [{ EVENT_CONCURRENCY: '0' }, 'EVENT_CONCURRENCY must be a whole number from 1 to 100'],
  [{ EVENT_RETRY_MS: '1.5' }, 'EVENT_RETRY_MS must be a whole number from 1 to 60000'],
  [{ LOG_LEVEL: 'loud' }, 'LOG_LEVEL must be one of debug, info, warn, error, silent'],
  [{ NATS_URL: 'nats:4222' }, 'NATS_URL must be a URL that starts with nats:// or tls://'],
  [{ SECRETS_KEY: 'hunter2' }, 'SECRETS_KEY must be 32 random bytes in hex (openssl rand -hex 32)'],
])('refuses %j, naming the variable and not its value', (change, message) => {
  expect(() => loadSettings(Settings, { ...valid, ...change })).toThrow(new Error(message));
});

it('names every missing variable at once', () => {
  expect(() => loadSettings(Settings, {})).toThrow(
    /(?=.*NATS_URL)(?=.*DATABASE_URL)(?=.*SECRETS_KEY)/,
  );
});
