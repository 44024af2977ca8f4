import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { selfSigned } from '#test/certificate';
import { freePort } from '#test/ports';
import { LOOPBACK } from '../../../cli/src/processes/ports.js';
import type { LocalPods } from './local-pods.js';

function portFor(pods: LocalPods, url: string): number {
  const backend = pods.objects.route(url);
  if (!backend) throw new Error(`The ingress has no route for ${url}`);
  return pods.port(backend.pod.name, backend.port);
}

/** Gives a request for a public URL to the pod that the Ingress names. No host is looked up. */
export async function throughIngress(pods: LocalPods, url: string, init?: RequestInit) {
  const asked = new Request(url, init);
  const { host, pathname, search } = new URL(url);
  const body = Buffer.from(await asked.arrayBuffer());
  const sent = request({
    host: LOOPBACK,
    port: portFor(pods, url),
    method: asked.method,
    path: pathname + search,
    headers: { ...Object.fromEntries(asked.headers), host, 'x-forwarded-proto': 'https' },
  }).end(body);
  const [answer] = (await once(sent, 'response')) as [IncomingMessage];
  const bytes = await buffer(answer);
  const headers = answer.headers as Record<string, string>;
  return new Response(bytes.length > 0 ? bytes : null, { status: answer.statusCode, headers });
}

/** Ends TLS for WebSockets to one host, and passes them on by the Ingress's rules. */
export async function acceptWebSockets(pods: LocalPods, host: string) {
  const { cert, key } = await selfSigned('ingress', LOOPBACK);
  const server = createServer({ cert, key }).on('upgrade', ({ url, headers }, socket) => {
    const upstream = connect(portFor(pods, `https://${host}${url}`), LOOPBACK);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
    upstream.write([`GET ${url} HTTP/1.1`, ...lines, '', ''].join('\r\n'));
    pipeline(socket, upstream, socket, () => {});
  });
  const port = await freePort();
  await once(server.listen(port, LOOPBACK).unref(), 'listening');
  const caFile = join(pods.dir, 'ingress.crt');
  writeFileSync(caFile, cert);
  return { websocketUrl: `wss://${LOOPBACK}:${port}`, caFile, close: () => server.close() };
}
