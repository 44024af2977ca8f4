import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export type Line = Awaited<ReturnType<typeof layLine>>;

/** A TCP relay that stands for a store's network, on the way to one of the test's servers. */
export async function layLine(targetUrl: string) {
  const url = new URL(targetUrl);
  const targetPort = Number(url.port);
  const sockets = new Set<Socket>();
  const dialledAt: number[] = [];
  let state: 'open' | 'cut' | 'silent' = 'open';

  function carry(from: Socket, to?: Socket) {
    sockets.add(from);
    from.on('data', (chunk) => state === 'open' && to?.write(chunk));
    from.on('error', () => undefined);
    from.on('close', () => {
      sockets.delete(from);
      if (state !== 'silent') to?.end();
    });
  }

  function become(next: typeof state) {
    // A connection that has lost bytes is of no more use.
    if (next === 'cut' || state === 'silent') for (const socket of sockets) socket.destroy();
    state = next;
  }

  const server = createServer({ noDelay: true }, (store) => {
    dialledAt.push(performance.now());
    if (state === 'cut') return void store.destroy();
    if (state === 'silent') return carry(store);
    const target = connect({ port: targetPort, host: '127.0.0.1', noDelay: true });
    carry(store, target);
    carry(target, store);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.port = String((server.address() as AddressInfo).port);

  return {
    url: url.origin,
    /** When each connection was attempted. */
    dialledAt,
    /** Ends every connection, and each new one at once. */
    cut: () => become('cut'),
    /** Keeps connections open and drops all that they carry. */
    silence: () => become('silent'),
    mend: () => become('open'),
    close() {
      become('cut');
      server.close();
    },
  };
}
