import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { connect, createServer as createTcpServer, type Server, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { LOOPBACK } from '../../cli/src/processes/ports.js';
import { httpUrl } from '../../cli/src/stack/ports.js';

export async function isReady(port: number): Promise<boolean> {
  const response = await fetch(`${httpUrl(port)}/readyz`).catch(() => undefined);
  await response?.body?.cancel();
  return response?.ok ?? false;
}

/** One address for each service's replicas. It retries nothing, so it hides no failure. */
export class Ingress {
  /** Each request that did not succeed, whoever made it. */
  readonly failures: string[] = [];
  private readonly servers: Server[] = [];
  private readonly sockets = new Set<Socket>();

  /** Gives requests in turn to the replicas whose `/readyz` says yes. */
  async balanceRequests(port: number, replicas: number[]): Promise<void> {
    const turns = [...replicas];
    const server = createServer(async (asked, answer) => {
      turns.push(turns.shift()!);
      for (const replica of [...turns]) {
        if (await isReady(replica)) return this.forward(asked, answer, replica);
      }
      this.fail(asked, answer, 'no replica is ready');
    });
    // The test's own `fetch` is the first to hang up, so that it never reuses a closing connection.
    server.keepAliveTimeout = 600_000;
    await this.listen(server, port);
  }

  /** Gives each connection to the first of the ports that takes it. */
  async balanceConnections(port: number, ports: () => number[]): Promise<void> {
    const server = createTcpServer(async (client) => {
      for (const candidate of ports()) {
        const upstream = connect(candidate, LOOPBACK);
        if (await once(upstream, 'connect').catch(() => false)) {
          return void pipeline(client, upstream, client, () => {});
        }
      }
      client.destroy();
    });
    await this.listen(server, port);
  }

  close(): void {
    for (const server of this.servers) server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private async listen(server: Server, port: number): Promise<void> {
    this.servers.push(server);
    server.on('connection', (socket: Socket) => this.sockets.add(socket.on('error', () => {})));
    await once(server.listen(port, LOOPBACK), 'listening');
  }

  private forward(asked: IncomingMessage, answer: ServerResponse, port: number): void {
    const { method, url: path } = asked;
    const headers = { ...asked.headers, connection: 'close' };
    const upstream = request({ host: LOOPBACK, port, method, path, headers }, (reply) => {
      const { statusCode = 502 } = reply;
      if (statusCode >= 400) this.failures.push(`${method} ${path}: ${statusCode}`);
      pipeline(reply, answer.writeHead(statusCode, reply.headers), () => {});
    });
    asked.pipe(upstream.on('error', ({ message }) => this.fail(asked, answer, message)));
  }

  private fail({ method, url }: IncomingMessage, answer: ServerResponse, detail: string): void {
    this.failures.push(`${method} ${url}: ${detail}`);
    if (answer.headersSent) answer.destroy();
    else answer.writeHead(502).end(JSON.stringify({ code: 'bad_gateway', detail }));
  }
}
