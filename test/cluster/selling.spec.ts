import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CENTRAL_SERVICES } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { countPages } from '#test/pdf';
import { tempDir } from '#test/temp';
import { ApiClient } from '../../cli/src/demo/api-client.js';
import type { StaffOrder } from '../../cli/src/demo/report.js';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { Ingress } from './ingress.js';
import { childName, type Platform, REPLICAS, startPlatform, STORE } from './platform.js';
import { COINS, Shoppers } from './shoppers.js';
import { twoAtATime } from './two-at-a-time.js';

// One story, in order: customers come to a printer and a coin machine from the first test to the last.

jest.setTimeout(600_000);

const ingress = new Ingress();
const deaths: string[] = [];
let supervisor: Supervisor;
let platform: Platform;
let staff: ApiClient;
let prints: Shoppers;
let coins: Shoppers;

const sellsBoth = () => Promise.all([prints.nextSale(), coins.nextSale()]);

const untilOnLeafLink = () =>
  eventually(
    async () =>
      expect(await staff.get(`/admin/v1/agents/${STORE.agentId}`)).toMatchObject({ link: 'leaf' }),
    { timeoutMs: 90_000 },
  );

beforeAll(async () => {
  const home = tempDir('cluster');
  supervisor = await Supervisor.open(home);
  supervisor.on('died', (_name, reason) => deaths.push(reason));
  platform = await startPlatform(supervisor, ingress, home);
  staff = new ApiClient(platform.adminUrl, platform.adminToken);
  [prints, coins] = [Shoppers.ofPrints(platform), Shoppers.ofCoins(platform)];
});

afterAll(async () => {
  await Promise.allSettled([prints?.close(), coins?.close()]);
  // All at once and without ceremony: in turn, the replicas' delays would add up to 40 s.
  const replicas = Object.keys(supervisor.pids()).filter((name) => /-[ab]$/.test(name));
  await Promise.all(replicas.map((name) => supervisor.stopChild(name, 'SIGKILL')));
  await supervisor.stop();
  ingress.close();
});

it('sells prints and coins with two replicas of each service on three NATS nodes', async () => {
  await sellsBoth();
  await untilOnLeafLink();

  expect(Math.min(prints.paid.length, coins.paid.length)).toBeGreaterThan(0);
});

it('keeps selling through a rolling restart of every service, and fails no request', async () => {
  const failedBefore = ingress.failures.length;
  for (const replica of REPLICAS) {
    const names = CENTRAL_SERVICES.map((service) => childName(service, replica));

    await Promise.all(names.map((name) => supervisor.stopChild(name)));
    for (const name of names) {
      expect(readFileSync(supervisor.logFile(name), 'utf8')).toMatch(/"msg":"Stopped"\}\n$/);
    }
    await sellsBoth();
    await twoAtATime(names, (name) => supervisor.restartChild(name));
  }
  await sellsBoth();

  expect(ingress.failures.slice(failedBefore)).toEqual([]);
});

it('keeps selling after the NATS node that leads the stream is killed', async () => {
  const leader = await platform.nats.untilReplicated();

  await supervisor.stopChild(leader.name, 'SIGKILL');

  await sellsBoth();
  await untilOnLeafLink();
  await sellsBoth();
  // It is now a follower, under another leader.
  const { cluster } = await platform.nats.manage(({ streams }) => streams.info('EVENTS'));
  expect(cluster?.replicas).toContainEqual(expect.objectContaining({ name: leader.name }));
});

it('has delivered each paid order once, and booked its earnings', async () => {
  await Promise.all([prints.close(), coins.close()]);
  expect(Math.min(prints.paid.length, coins.paid.length)).toBeGreaterThan(0);

  for (const { orderNo, amountFen, payParams } of [...prints.paid, ...coins.paid]) {
    await eventually(
      async () => {
        const order = await staff.get<StaffOrder>(`/admin/v1/orders/${orderNo}`);
        expect(order).toMatchObject({ payment: 'paid', fulfilment: 'delivered' });
        expect(order.earnings?.reduce((sum, share) => sum + share.amountFen, 0)).toBe(amountFen);
      },
      { timeoutMs: 60_000 },
    );
    const atWeChat = await platform.sandbox.payment(payParams.package);
    expect(atWeChat).toMatchObject({ totalFen: amountFen, refundedFen: 0 });
  }

  const { outputDir } = platform.printer;
  const printouts = readdirSync(outputDir)
    .sort((a, b) => parseInt(a) - parseInt(b))
    .map((job) => readFileSync(join(outputDir, job)));
  expect(await Promise.all(printouts.map(countPages))).toEqual(
    prints.paid.map(({ ordered }) => ordered),
  );
  const { payouts } = await platform.sandbox.board(platform.board.imei);
  expect(payouts).toMatchObject(coins.paid.map(() => ({ coins: COINS })));
  expect(await staff.get('/admin/v1/reviews')).toMatchObject({ items: [] });
  expect(deaths).toEqual([]);
});
