import { leafConfig } from './leaf-config.js';

it.each([
  ['wss://hub.example', 'wss://hub.example:443/'],
  ['wss://hub.example:443/nats', 'wss://hub.example:443/nats'],
  ['wss://[::1]:8080', 'wss://[::1]:8080/'],
])('dials %s as %s', (hubUrl, url) => {
  const config = leafConfig({
    name: 'n',
    listenUrl: 'nats://127.0.0.1:4222',
    hubUrl,
    userKey: 'U',
  });
  expect(JSON.parse(config)).toMatchObject({
    listen: '127.0.0.1:4222',
    leafnodes: { remotes: [{ url }] },
  });
});
