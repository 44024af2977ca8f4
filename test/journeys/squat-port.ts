import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

/**
 * Takes a port as an unrelated program would, and returns what frees it. Another spec's stack may
 * just have reserved a default port, with the lock of `reservePort`, and is then left to take it.
 */
export async function squatPort(port: number): Promise<() => unknown> {
  const lock = createSocket('udp4');
  try {
    await once(lock.bind(port, '127.0.0.1'), 'listening');
    const server = createServer().listen(port, '127.0.0.1');
    await once(server, 'listening');
    return () => server.close();
  } catch (error) {
    if (error.code !== 'EADDRINUSE') throw error;
    return () => undefined;
  } finally {
    lock.close();
  }
}
