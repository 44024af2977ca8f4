import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { eventually } from '#test/eventually';
import { makePdf } from '#test/pdf';
import { freePort } from '#test/ports';
import { startTestPrinter, type TestPrinter } from '#test/printer';
import { descendantsOf, stillRunning } from '#test/process-tree';
import { START_TIMEOUT_MS } from '#test/stack';
import { tempDir } from '#test/temp';
import { ApiClient } from '../../cli/src/demo/api-client.js';
import { Customer } from '../../cli/src/demo/customer.js';
import { MERCHANT } from '../../cli/src/demo/demo-data.js';
import { SandboxClient } from '../../sandbox/src/sandbox-client.js';
import {
  filesOf,
  installAgent,
  type Installed,
  installPlatform,
  packAgent,
  packPlatform,
  ROOT,
  startInstalled,
} from './install.js';

const INSTALL_TIMEOUT_MS = 600_000;
jest.setTimeout(START_TIMEOUT_MS);

let tarball: string;
let platform: Installed;
let installedAt: string;

beforeAll(async () => {
  tarball = await packPlatform();
  platform = await installPlatform(tarball);
  installedAt = tempDir('mark');
}, INSTALL_TIMEOUT_MS);

it('packs only built code, pages, start-up files and the manual', async () => {
  const allowed = [
    /^(package\.json|README\.md)$/,
    /^dist\/(cli|sandbox|(libs|services)\/[^/]+)\/src\/.*(?<!\.spec)\.js$/,
    /^dist\/services\/[^/]+\/src\/.*\/worker\.cjs$/,
    /^dist\/chunks\/([\w.-]+\.js|NOTICES\.txt)$/,
    /^(apps\/console\/dist|apps\/miniapp\/dist\/h5|cli\/src\/showroom\/page\/assets)\/[^.]/,
    /^(docs|deploy\/edge)\/[^.]/,
  ];
  const files = await filesOf(tarball);

  expect(files).toContain('dist/cli/src/main.js');
  expect(files.filter((file) => file.endsWith('/worker.cjs'))).toHaveLength(2);
  expect(files.filter((file) => !allowed.some((pattern) => pattern.test(file)))).toEqual([]);
});

it('runs the demo, with a file that needs converting', async () => {
  const cwd = tempDir('cwd');
  copyFileSync(join(ROOT, 'docs/images/demo-page.png'), join(cwd, '照片.png'));

  const { exitCode, all } = await platform.run(['scanvend', 'demo', '照片.png'], { cwd });

  expect(all).toMatch(/✔ 1 page at the printer.*✔ 10 coins dropped/s);
  expect(exitCode).toBe(0);
});

describe('scanvend up', () => {
  let stack: Awaited<ReturnType<typeof startInstalled>>;
  let printer: TestPrinter;

  beforeAll(async () => {
    stack = await startInstalled(platform);
    printer = await startTestPrinter();
  });
  afterAll(() => Promise.all([stack?.stop(), printer?.stop()]));

  async function put(path: string, body: object) {
    const response = await fetch(`${stack.adminUrl}/admin/v1${path}`, {
      method: 'PUT',
      headers: { authorization: `Bearer ${stack.adminToken}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    expect(response.ok).toBe(true);
    return (await response.json()) as { code: string };
  }

  it.each(['demoUrl', 'customerAppUrl', 'consoleUrl'] as const)(
    'serves the page at %s with its scripts and styles',
    async (page) => {
      const html = await (await fetch(stack[page])).text();
      const links = [...html.matchAll(/(?:src|href)="([^"]+\.(js|css|svg))"/g)];
      expect(links.map(([, , kind]) => kind)).toContain('js');

      for (const [, link, kind] of links) {
        const response = await fetch(new URL(link, stack[page]));
        await response.arrayBuffer();
        expect([link, response.status, response.headers.get('content-type')]).toEqual([
          link,
          200,
          expect.stringContaining(kind === 'js' ? 'javascript' : kind),
        ]);
      }
    },
  );

  it("prints a paid job through the agent's package, run by the systemd unit's command", async () => {
    const agent = await installAgent(await packAgent());
    const env = { HOME: tempDir('scanvend'), CUPS_SERVER: `127.0.0.1:${await freePort()}` };
    const { code } = await put('/agents/shop-pc', { storeId: 'store-a', name: '前台' });
    const flags = ['--url', stack.gatewayUrl, '--code', code, '--printer', `front=${printer.uri}`];

    const enrolled = await agent.run(['scanvend', 'agent', 'enrol', ...flags], { env });
    expect(enrolled.all).toMatch(/Enrolled as "前台".*front +│ yes +│ ipp +│ ready/s);
    expect(readFileSync(/as (\S.*\.md) describes/.exec(enrolled.all)![1], 'utf8')).toMatch(/^# /);

    const unit = readFileSync(join(agent.dir, 'deploy/edge/scanvend-agent.service'), 'utf8');
    const service = agent.run(/^ExecStart=(.*)/m.exec(unit)![1].split(' '), { cwd: '/', env });
    try {
      const machine = await put('/machines/shop-1', {
        ...{ storeId: 'store-a', appId: MERCHANT.appId, kind: 'printer', name: 'By the door' },
        ...{ sidePriceFen: 20, agentId: 'shop-pc', queueName: 'front' },
      });
      const staff = new ApiClient(stack.adminUrl, stack.adminToken);
      const expectSoon = (path: string, wanted: object) =>
        eventually(async () => expect(await staff.get(`/admin/v1${path}`)).toMatchObject(wanted), {
          timeoutMs: 90_000,
          intervalMs: 200,
        });
      await expectSoon('/printers/shop-1', { unavailableReason: null });
      await expectSoon('/agents/shop-pc', { link: 'leaf' });

      const customer = await Customer.logIn(stack.gatewayUrl, 'mei');
      const content = new Blob([await makePdf({ pages: 2 })]);
      const document = await customer.upload({ name: 'notes.pdf', content });
      const order = await customer.orderPrint(machine.code, document.id);
      await new SandboxClient(stack.sandboxUrl).pay(order.payParams.package);

      await expectSoon(`/orders/${order.orderNo}`, { fulfilment: 'delivered' });
      expect([printer.printed().length, printer.impressions()]).toEqual([1, 2]);

      const leafNode = descendantsOf(service.pid!);
      service.kill();
      expect([(await service).exitCode, leafNode.length]).toEqual([0, 1]);
      expect(stillRunning(leafNode)).toEqual([]);
    } finally {
      service.kill();
    }
  });

  it('stops, having written nothing where it is installed, which may be read-only', async () => {
    expect((await stack.stop()).exitCode).toBe(0);
    expect((await execa('find', [platform.dir, '-newer', installedAt])).stdout).toBe('');
  });
});
