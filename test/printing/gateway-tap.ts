import { once } from 'node:events';
import { createServer, request as forward, type RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';

/** A reverse proxy in front of the gateway. It counts an agent's requests, and can take some over. */
export async function tapGateway(gatewayUrl: string, tls?: { cert: string; key: string }) {
  const routes: string[] = [];
  const mishaps = new Map<string, RequestListener | 'lose-answer'>();

  const listener: RequestListener = (request, response) => {
    const route = request.url!.split('/').at(-1)!;
    routes.push(route);
    const mishap = mishaps.get(route);
    if (typeof mishap === 'function') return mishap(request, response);

    const { method, headers } = request;
    const onward = forward(gatewayUrl + request.url!, { method, headers }, (answer) => {
      if (mishap) response.destroy();
      else answer.pipe(response.writeHead(answer.statusCode!, answer.headers));
    });
    request.pipe(onward).on('error', () => response.destroy());
    response.on('close', () => onward.destroy());
  };
  const server = tls ? createTlsServer(tls, listener) : createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** By the last part of the path, such as `wait` or `PassGate`. */
    mishaps,
    count: (route: string) => routes.filter((one) => one === route).length,
    close: () => server.close().closeAllConnections(),
  };
}
