import 'reflect-metadata';
import { loadSettings } from '#libs/runtime';
import { EdgeAgentSettings } from './config.js';

const environment = {
  AGENT_DIR: 'agent',
  AGENT_CREDS_FILE: 'agent.creds',
  CENTRE_URL: 'https://api.example/scanvend/',
  HUB_URL: 'wss://hub.example',
  NATS_URL: 'nats://127.0.0.1:4222',
  PRINTERS: '{"前台":"ipp://printer.example/ipp/print"}',
};

it("reads a store's settings", () => {
  expect(
    loadSettings(EdgeAgentSettings, { ...environment, NATS_CREDS_FILE: 'other' }),
  ).toMatchObject({
    natsCredsFile: 'agent.creds',
    natsServerPath: 'nats-server',
    printers: new Map([['前台', { driver: 'ipp', uri: 'ipp://printer.example:631/ipp/print' }]]),
  });
});

it.each([
  ['NATS_URL', 'nats://0.0.0.0:4222'],
  ['NATS_URL', 'nats://127.0.0.1.example:4222'],
  ['NATS_URL', 'nats://127.0.0.1:4222@hub.example'],
  ['NATS_URL', 'nats://127.0.0.1'],
  ['CENTRE_URL', undefined],
  ['CENTRE_URL', 'http://api.example'],
  ['CENTRE_URL', 'http://127.0.0.1.example'],
  ['CENTRE_URL', 'http://127.0.0.1:80@api.example'],
  ['CENTRE_URL', 'https://api.example/?a=b'],
  ['HUB_URL', 'nats://hub.example'],
  ['AGENT_CREDS_FILE', undefined],
  ['PRINTERS', undefined],
  ['PRINTERS', 'front=ipp://printer.example'],
  ['PRINTERS', '["ipp://printer.example"]'],
  ['PRINTERS', '{"front":"http://printer.example"}'],
  ['PRINTERS', '{"":"ipp://printer.example"}'],
  ['PRINTERS', '{"a":"ipp://printer.example","b":"ipp://printer.example"}'],
])('refuses %s=%s by name', (name, value) => {
  expect(() => loadSettings(EdgeAgentSettings, { ...environment, [name]: value })).toThrow(
    `${name} must be`,
  );
});
