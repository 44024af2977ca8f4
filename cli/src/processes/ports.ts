import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect } from 'node:net';
import getPort from 'get-port';

export const LOOPBACK = '127.0.0.1';

// Below the ports that systems give to outgoing connections, one of which could otherwise take a
// server's port while the server restarts.
const FIRST_PORT = 15_000;
const LAST_PORT = 32_000;
const MAX_TRIES = 200;

/**
 * The preferred port if it is free, or else any free one. No other call, in this process or
 * another, returns the same port for as long as this process lives.
 */
export async function reservePort(preferred?: number): Promise<number> {
  if (preferred !== undefined && (await reserve(preferred))) return preferred;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const port = randomInt(FIRST_PORT, LAST_PORT);
    if (await reserve(port)) return port;
  }
  throw new Error(`Found no free port between ${FIRST_PORT} and ${LAST_PORT}`);
}

/** A readiness check: resolves if something listens on this loopback port. */
export async function acceptsConnections(port: number): Promise<void> {
  const socket = connect(port, LOOPBACK);
  await once(socket, 'connect').finally(() => socket.destroy());
}

// The UDP port of the same number is the lock: it leaves the TCP port free for the server, and the
// system releases it however this process ends.
async function reserve(port: number): Promise<boolean> {
  const lock = createSocket('udp4').unref();
  const locked = await once(lock.bind(port, LOOPBACK), 'listening').then(
    () => true,
    () => false,
  );
  if (locked && (await getPort({ port, host: LOOPBACK })) === port) return true;
  lock.close();
  return false;
}
