import { once } from 'node:events';
import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { acceptsConnections, reservePort } from '../src/processes/ports.js';
import { cleanUp } from './fixtures.js';

async function listen(port: number) {
  const server = createServer((socket) => socket.destroy()).listen(port, '127.0.0.1');
  await once(server, 'listening');
  cleanUp(() => server.close());
  return { server, port: (server.address() as AddressInfo).port };
}

describe('reservePort', () => {
  it('gives the preferred port if it is free', async () => {
    const { server, port } = await listen(0);
    await once(server.close(), 'close');

    expect(await reservePort(port)).toBe(port);
  });

  it('gives another, that can be used, if the preferred one is taken', async () => {
    const taken = await listen(0);
    const port = await reservePort(taken.port);
    await expect(acceptsConnections(port)).rejects.toThrow(/ECONNREFUSED/);

    await listen(port);
    await expect(acceptsConnections(port)).resolves.toBeUndefined();
  });

  it('never gives a port twice, even while nothing listens on it', async () => {
    const port = await reservePort();
    expect(await reservePort(port)).not.toBe(port);
  });
});
