import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import mqtt from 'mqtt';
import { connect, credsAuthenticator } from 'nats';
import {
  Boards,
  Catalog,
  CENTRAL_SERVICES,
  Documents,
  DocumentStatus,
  MachineKind,
  PreviewSize,
  STATEFUL_SERVICES,
} from '#libs/contracts';
import { connectBus, type ConnectedBus } from '#libs/messaging';
import { createLog } from '#libs/runtime';
import { enrolAgent } from '#test/enrolment';
import { eventually } from '#test/eventually';
import { countPages } from '#test/pdf';
import { startLeaf } from '#test/store-links';
import { LOOPBACK } from '../../../cli/src/processes/ports.js';
import { TILED_HEIC } from '../../../services/document/test/pictures.js';
import { NOTIFICATIONS_PATH } from '../../../services/payment/src/wechat/requests.rules.js';
import { acceptWebSockets, throughIngress } from './local-ingress.js';
import { type Image, LocalPods } from './local-pods.js';
import { Overlay } from './overlay.js';
import { installForProduction } from './production-install.js';
import { startServers } from './start-servers.js';

const API = 'https://api.example.com';
const CONSOLE = 'https://console.example.com';
const LOGIN = { login: 'first', password: 'a long password for the test' };
const PATIENTLY = { timeoutMs: 120_000 };
const SLOW_MS = 480_000;
const [tenantId, storeId] = ['tenant', 'store'];

// Nothing here has a merchant or a robot to call, and these names could lead nowhere.
const NO_WECHAT = Object.fromEntries(
  ['WECHAT_PAY_URL', 'WECHAT_API_URL', 'WECOM_API_URL'].map((name) => [name, 'https://x.invalid']),
);

let overlay: Overlay;
let pods: LocalPods;
let image: Image;
let cli: ConnectedBus;
let asAdmin: RequestInit;

beforeAll(async () => {
  overlay = await Overlay.create();
  pods = await LocalPods.open(await overlay.render());
  [image] = await Promise.all([installForProduction(), startServers(pods)]);
  await Promise.all(CENTRAL_SERVICES.map((name) => pods.start(name, image, { env: NO_WECHAT })));
  const credsFile = join(overlay.dir, 'secrets', 'cli.creds');
  cli = await connectBus({ name: 'cli', url: natsUrl(), credsFile }, createLog('cli', 'silent'));
}, SLOW_MS);

afterAll(async () => {
  await cli?.close();
  await pods?.close();
});

const natsUrl = () => `nats://${LOOPBACK}:${pods.port('nats', 'client')}`;
const visit = (url: string, init?: RequestInit) => throughIngress(pods, url, init);
const inside = (name: string, port: string, path: string) =>
  fetch(`http://${LOOPBACK}:${pods.port(name, port)}${path}`);
const postOf = (body: object) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(body),
});

// The tests follow one deployment from its first start, in this order.

it(
  'waits for the migration job, and then passes every probe',
  async () => {
    for (const name of STATEFUL_SERVICES) {
      expect([name, await pods.passes(name, 'readinessProbe')]).toEqual([name, false]);
    }
    await pods.run('migrate', image);

    for (const name of [...CENTRAL_SERVICES, 'nats', 'mosquitto', 'seaweedfs']) {
      await eventually(async () => {
        expect([name, await pods.passes(name, 'readinessProbe')]).toEqual([name, true]);
      }, PATIENTLY);
      expect(await pods.passes(name, 'livenessProbe')).toBe(true);
    }
  },
  SLOW_MS,
);

it.each(CENTRAL_SERVICES)("serves %s's metrics, on their own port only", async (name) => {
  expect(await (await inside(name, 'metrics', '/metrics')).text()).toMatch(/^process_cpu_/m);
  expect((await inside(name, 'http', '/metrics')).status).toBe(404);
});

it('keeps the stream on all three nodes', async () => {
  const authenticator = credsAuthenticator(readFileSync(join(overlay.dir, 'secrets', 'cli.creds')));
  const nats = await connect({ servers: natsUrl(), authenticator, inboxPrefix: '_INBOX.cli' });
  await eventually(async () => {
    const { cluster } = await (await nats.jetstreamManager()).streams.info('EVENTS');
    expect(cluster?.replicas).toMatchObject([{ current: true }, { current: true }]);
  }).finally(() => nats.close());
});

it('routes every public path of the services, and no private one', async () => {
  for (const [name, origin, other] of [
    ['gateway', API, CONSOLE],
    ['admin', CONSOLE, API],
  ] as const) {
    const paths = Object.keys((await (await inside(name, 'http', '/docs-json')).json()).paths);
    expect(paths.length).toBeGreaterThan(10);
    expect(paths.filter((path) => pods.objects.route(origin + path)?.pod.name !== name)).toEqual(
      [],
    );
    expect(paths.filter((path) => pods.objects.route(other + path))).toEqual([]);

    const hidden = ['/healthz', '/readyz', '/metrics', '/docs', '/docs-json', '/varz', '/status'];
    expect(hidden.filter((path) => pods.objects.route(origin + path))).toEqual([]);
  }
  // There NATS would take clients, and SeaweedFS would list its buckets.
  expect(pods.objects.route(`${API}/`)).toBeUndefined();

  const unsigned = await visit(`${API}/${NOTIFICATIONS_PATH}/1900000001`, postOf({}));
  expect(await unsigned.json()).toMatchObject({ code: 'merchant_not_found' });
});

it('serves the console and its assets', async () => {
  expect((await visit(`${CONSOLE}/`)).headers.get('location')).toBe('/console/');
  const page = await (await visit(`${CONSOLE}/console/`)).text();
  const assets = page.match(/\/console\/assets\/[^"]+/g) ?? [];
  expect(assets).toContainEqual(expect.stringMatching(/\.js$/));
  for (const asset of assets) expect((await visit(CONSOLE + asset)).status).toBe(200);
});

it('makes the first admin from the toolbox', async () => {
  await pods.run('toolbox', image, ['scanvend', 'create-admin', LOGIN.login], LOGIN.password);
  const response = await visit(`${CONSOLE}/admin/v1/sessions`, postOf(LOGIN));
  expect(response.status).toBe(200);
  asAdmin = { headers: { authorization: `Bearer ${(await response.json()).token}` } };
});

it('draws stickers and writes a workbook, with code that is loaded on demand', async () => {
  await cli.bus.demand(Catalog.createTenant, { id: tenantId, name: '商户' });
  await cli.bus.demand(Catalog.createStore, { id: storeId, tenantId, name: '一号店' });
  await cli.bus.demand(Catalog.createMachine, {
    ...{ id: 'printer', name: '打印机', appId: 'wx-test', storeId, deviceId: 'printer' },
    ...{ kind: MachineKind.PRINTER, sidePriceFen: 20, offers: [], prices: [] },
  });

  const stickers = await visit(`${CONSOLE}/admin/v1/stickers?storeId=${storeId}`, asAdmin);
  expect(await countPages(new Uint8Array(await stickers.arrayBuffer()))).toBe(1);
  const workbook = await visit(`${CONSOLE}/admin/v1/imports/template`, asAdmin);
  expect(await workbook.text()).toContain('xl/workbook.xml');
});

it(
  'takes an upload through the ingress, converts it in bubblewrap, and serves its preview',
  async () => {
    expect(
      pods.objects.environmentOf(pods.objects.pod('document')).CONVERT_SANDBOX,
    ).toBeUndefined();
    const customer = { appId: 'wx-test', openId: 'customer' };
    const file = { customer, name: 'photo.heic', sizeBytes: BigInt(TILED_HEIC.length) };
    const { id, url, fields } = await cli.bus.demand(Documents.startUpload, file);
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.append(name, value);
    body.append('file', new Blob([TILED_HEIC]));
    expect((await visit(url, { method: 'POST', body })).status).toBe(204);

    await cli.bus.demand(Documents.completeUpload, { customer, id });
    await eventually(async () => {
      const { document } = await cli.bus.demand(Documents.getDocument, { customer, id });
      expect(document).toMatchObject({ status: DocumentStatus.READY, pages: 1 });
    }, PATIENTLY);
    const subject = { case: 'documentId', value: id } as const;
    const wanted = { customer, subject, firstPage: 1, count: 1, size: PreviewSize.SMALL };
    const { previews } = await cli.bus.demand(Documents.preview, wanted, PATIENTLY);
    const preview = await visit(previews[0]!.url);
    expect([preview.status, preview.headers.get('content-type')]).toEqual([200, 'image/jpeg']);
  },
  SLOW_MS,
);

it("takes a store's leaf node through the ingress", async () => {
  const { credentials } = await enrolAgent(cli.bus, tenantId, storeId);
  const ingress = await acceptWebSockets(pods, new URL(API).host);
  const leaf = await startLeaf(ingress, credentials);
  await expect(leaf.probe()).resolves.toBeDefined();
  await leaf.stop();
  ingress.close();
});

it('lets a board in over TLS, with its own secret only', async () => {
  const imei = '490154203237518';
  const { secret } = await cli.bus.demand(Boards.registerBoard, { imei, tenantId }, PATIENTLY);
  const { pod, port } = pods.objects.behind('mqtt', 8883);
  const ca = pods.objects.filesOf(pod)['/mosquitto/tls/tls.crt'];
  const logIn = async (password: string) => {
    const options = { ca, clientId: imei, username: imei, password, reconnectPeriod: 0 };
    const url = `mqtts://${LOOPBACK}:${pods.port(pod.name, port)}`;
    await (await mqtt.connectAsync(url, options, false)).endAsync();
  };

  await eventually(() => logIn(secret));
  await expect(logIn('wrong')).rejects.toThrow('Not authorized');
});

it(
  'ends every service cleanly on SIGTERM, having missed no package and no permission',
  async () => {
    expect(await Promise.all(CENTRAL_SERVICES.map((name) => pods.terminate(name)))).toEqual(
      CENTRAL_SERVICES.map((name) => `${name}-0 exited with code 0`),
    );
    for (const name of CENTRAL_SERVICES) {
      expect(pods.logOf(name)).toContain('"Stopped"');
      expect(pods.logOf(name)).not.toContain('MODULE_NOT_FOUND');
    }
    expect(pods.logOf('nats')).not.toContain('Violation');
  },
  SLOW_MS,
);

it(
  'backs up and restores from the toolbox, with the services stopped',
  async () => {
    await pods.run('toolbox', image, ['scanvend', 'backup', '/backups/first.dump']);
    const { stdout } = await pods.run('toolbox', image, [
      'scanvend',
      'restore',
      '/backups/first.dump',
    ]);
    expect(stdout).toContain('Start the services');
  },
  SLOW_MS,
);
