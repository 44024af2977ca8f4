import { once } from 'node:events';
import { connect, createServer } from 'node:net';

export interface Address {
  readonly host: string;
  readonly port: number;
}

/** Passes each TCP connection on, for as long as this process has other work. */
export async function forward(from: Address, to: Address): Promise<void> {
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ ...to, noDelay: true });
    for (const [source, sink] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      source
        .unref()
        .on('error', () => sink.destroy())
        .pipe(sink);
    }
  });
  await once(server.listen(from).unref(), 'listening');
}
