import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

/** What an operator's reverse proxy does, between two loopback ports. */
export async function forwardPort(from: number, to: number) {
  const server = createServer((client) =>
    pipeline(client, connect(to, '127.0.0.1'), client, () => {}),
  );
  await once(server.listen(from, '127.0.0.1'), 'listening');
  return server;
}
