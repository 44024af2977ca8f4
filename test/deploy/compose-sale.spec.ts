import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { Client } from 'minio';
import { eventually } from '#test/eventually';
import { writeSecrets } from '../../cli/src/deploy/write-secrets.js';
import type { Purchase } from '../../cli/src/demo/report.js';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import type { Stack } from '../../cli/src/stack/stack.js';
import { ComposeHost } from './compose-host.js';
import { copyComposeFiles, resolveProject, ROOT, SANDBOX_FLAGS } from './compose-project.js';
import { seaweedSockets, startContainers } from './compose-start.js';

let supervisor: Supervisor;
let host: ComposeHost;
let stack: Stack;

const proxyLog = () => readFileSync(join(host.dir, 'logs/proxy.log'), 'utf8');
const certificateFile = () => host.path('proxy', '/run/secrets/tls.crt');

/** Asks the proxy for a URL, whatever its host. */
async function viaProxy(url: string, { method = 'GET', body = '' } = {}) {
  const { host: name, pathname, search } = new URL(url);
  const sent = request({
    ...{ host: '127.0.0.1', port: host.port('proxy', 8443), agent: false },
    ...{ ca: readFileSync(certificateFile()), servername: 'localhost' },
    ...{ method, path: pathname + search, headers: { host: name } },
  });
  const [response] = (await once(sent.end(body), 'response')) as [IncomingMessage];
  return { status: response.statusCode, body: await text(response) };
}

beforeAll(async () => {
  const dir = copyComposeFiles();
  await writeSecrets(join(dir, 'deploy/secrets/sandbox'));
  host = await ComposeHost.prepare(await resolveProject(dir, SANDBOX_FLAGS));
  supervisor = await Supervisor.open(host.dir);
  await startContainers(supervisor, host);
  stack = JSON.parse(readFileSync(host.path('sandbox', '/data/stack.json'), 'utf8')) as Stack;
}, 400_000);

afterAll(async () => {
  await supervisor.stop();
  for (const socket of seaweedSockets(host)) rmSync(socket, { force: true });
});

test('a print and ten coins are sold through the proxy', async () => {
  // In a process of its own, since Node reads further certificates only at its start.
  const script = `
    import { buyBoth } from './dist/cli/src/demo/buy-both.js';
    import { loadDemoFile } from './dist/cli/src/demo/demo-file.js';
    const signal = new AbortController().signal;
    console.log(JSON.stringify(await buyBoth(${JSON.stringify(stack)}, await loadDemoFile(), signal)));`;
  const { stdout } = await execa(process.execPath, ['--input-type=module'], {
    ...{ input: script, cwd: ROOT, lines: true },
    env: { NODE_EXTRA_CA_CERTS: certificateFile() },
  });

  expect(JSON.parse(String(stdout.at(-1))) as Purchase[]).toMatchObject([
    { counted: 1, order: { payment: 'paid', fulfilment: 'delivered' } },
    { counted: 10, order: { payment: 'paid', fulfilment: 'delivered' } },
  ]);
}, 240_000);

// The sale would also succeed by polling WeChat, and with the stores on HTTPS.
test("WeChat's notifications and the stores' leaf nodes get through", async () => {
  await eventually(() => expect(proxyLog()).toMatch(/ payment 204 .* POST /));

  const leaves = new URL('/leafz', host.healthUrl('nats'));
  await eventually(async () =>
    expect(await (await fetch(leaves)).json()).toMatchObject({ leafnodes: 2 }),
  );
});

test('a file goes up and down with URLs that are signed for a public host', async () => {
  const { S3_ACCESS_KEY: accessKey, S3_SECRET_KEY: secretKey } = host.environment('document');
  const signer = new Client({
    endPoint: 'api.example.com',
    region: 'us-east-1',
    accessKey,
    secretKey,
  });
  await viaProxy(await signer.presignedPutObject('scanvend', 'a b'), {
    method: 'PUT',
    body: 'page',
  });

  const url = await signer.presignedGetObject('scanvend', 'a b');
  expect(await viaProxy(url)).toEqual({ status: 200, body: 'page' });
  expect(await viaProxy(url.split('?')[0]!)).toMatchObject({ status: 403 });
  await eventually(() => expect(proxyLog()).toMatch(/files 403 .* GET \/scanvend\//));
  expect(proxyLog()).not.toContain('Signature');
});

test('the console answers only on its own host, and the probes on neither', async () => {
  const statusOf = async (url: string) => (await viaProxy(url)).status;
  expect(await statusOf(stack.consoleUrl)).toBe(200);
  expect(await statusOf(`${stack.gatewayUrl}/console/`)).toBe(404);
  expect(await statusOf(`${stack.gatewayUrl}/admin/v1/orders`)).toBe(404);
  expect(await statusOf(`${stack.gatewayUrl}/readyz`)).toBe(404);
  expect(await statusOf(`${stack.adminUrl}/readyz`)).toBe(404);
});

test('the demo page lists the machines, and may upload to the store', async () => {
  const origin = new URL(stack.demoUrl).origin;
  const bucket = `${host.environment('document').S3_PUBLIC_ENDPOINT}/scanvend`;
  const headers = { origin, 'access-control-request-method': 'POST' };
  const preflight = await fetch(bucket, { method: 'OPTIONS', headers });
  expect([origin, '*']).toContain(preflight.headers.get('access-control-allow-origin'));

  const response = await fetch(`${stack.demoUrl}demo/machines`);
  expect(await response.json()).toMatchObject({ machines: { length: 5 } });
});
