import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AgentLink, AgentState, Enrolment, Printers } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { startTestPrinter } from '#test/printer';
import { tempDir } from '#test/temp';
import { tapGateway } from '../../test/printing/gateway-tap.js';
import { type Platform, startPlatform, TENANT_ID } from '../../test/printing/platform.js';
import { enrol } from '../src/agent/enrol.js';
import { removeQueue } from '../src/commands/agent.js';
import { DEMO_PRINTERS, DEMO_STORES, TENANT } from '../src/demo/demo-data.js';
import { startAgent } from '../src/stack/start-agent.js';
import { scanvend } from './board-cli.js';

let platform: Platform;
let noCups: Record<string, string>;
beforeAll(async () => {
  platform = await startPlatform();
  noCups = { CUPS_SERVER: `127.0.0.1:${await freePort()}` };
});
afterAll(() => platform.close());

async function invite() {
  const place = { agentId: randomUUID(), tenantId: TENANT_ID, storeId: 'east' };
  const { code } = await platform.bed.bus.demand(Enrolment.inviteAgent, { ...place, name: '前台' });
  const dir = join(tempDir('agent'), '门店 A');
  return { place, dir, options: { url: platform.gatewayUrl, code, dir, printers: [] } };
}

const agentOf = async ({ agentId }: { agentId: string }) =>
  (await platform.bed.bus.demand(Printers.getAgent, { agentId })).agent;

it('takes a store from a code to a first print', async () => {
  const { place, dir, options } = await invite();
  const printer = await startTestPrinter();
  const agent = (...args: string[]) => scanvend(['agent', ...args, '--dir', dir], noCups);
  const off = `ipp://127.0.0.1:${await freePort()}/ipp/print`;
  try {
    const typed = ['--url', `${options.url}/`, '--code', options.code.toLowerCase()];
    const enrolled = await agent('enrol', ...typed, '--printer', `back=${off}`).child;
    expect(enrolled).toMatchObject({ exitCode: 0, stderr: '' });
    expect(enrolled.stdout).toContain(`Enrolled as "前台" (agent ${place.agentId} of store east)`);
    expect(enrolled.stdout).toMatch(/back +│ yes +│ ipp +│ offline[^]*back can take no orders/);
    expect(enrolled.stdout).toContain(`scanvend agent run --dir "${dir}"`);
    expect(readdirSync(dir)).toEqual(['agent.creds', 'agent.json', 'hub-ca.pem']);
    expect(statSync(join(dir, 'agent.creds')).mode & 0o777).toBe(0o600);

    const added = await agent('add', '前台', printer.uri).child;
    expect(added.stdout).toMatch(/前台 +│ yes +│ ipp +│ ready +│ .*A4/);

    const running = agent('run');
    const binding = { ...place, printerId: randomUUID(), queueName: '前台' };
    await platform.bed.bus.demand(Printers.bindPrinter, binding);
    const job = await platform.order(binding.printerId, 2);
    await eventually(async () => expect((await agentOf(place))?.link).toBe(AgentLink.LEAF), {
      timeoutMs: 40_000,
    });
    expect(await job.result()).toMatchObject({ delivered: 2 });
    expect(printer.printed()).toEqual([job.pdf]);
    await expect(removeQueue(dir, 'back')).rejects.toThrow('Stop it first');
    running.child.kill();
    expect((await running.child).exitCode).toBe(0);

    const again = await agent('enrol', ...typed).child;
    expect(again.exitCode).toBe(1);
    expect(again.stderr).toContain(`An agent is already enrolled in ${dir}`);
  } finally {
    await printer.stop();
  }
}, 120_000);

describe('enrolment', () => {
  it('can be repeated after a lost reply, but not from another folder', async () => {
    const { place, dir, options } = await invite();
    const tap = await tapGateway(platform.gatewayUrl);
    tap.mishaps.set('enrol', 'lose-answer');
    const lost = enrol({ ...options, url: tap.url }, {}).finally(tap.close);
    await expect(lost).rejects.toThrow('The same code can be tried again in this folder');
    expect(statSync(join(dir, 'agent.seed')).mode & 0o777).toBe(0o600);

    const elsewhere = enrol({ ...options, dir: tempDir('agent') }, {});
    await expect(elsewhere).rejects.toThrow(/^This code has been used/);
    expect(await enrol(options, {})).toMatchObject({ agentId: place.agentId });
  });

  it('leaves the code unspent whatever else is wrong', async () => {
    const { place, dir, options } = await invite();
    const address = 'ipp://127.0.0.1:1/ipp/print';
    const twice = [
      ['a', address],
      ['b', address],
    ] as const;

    for (const [change, shell, message] of [
      [{ url: 'print.example' }, {}, 'The URL must be'],
      [{ url: `http://127.0.0.1:${await freePort()}` }, {}, 'ECONNREFUSED'],
      [{ url: `${options.url}/admin` }, {}, 'Check the URL'],
      [{ code: '2222-2222-2222' }, {}, 'Check the typing'],
      [{ printers: [['a', '192.168.1.20']] }, {}, 'An address is ipp://'],
      [{ printers: [['a\n', address]] }, {}, 'A name is one line'],
      [{ printers: twice }, {}, 'The queue "a" has this printer'],
      [{}, { NATS_SERVER_PATH: join(dir, 'missing') }, 'does not run as nats-server'],
      [{}, { HEARTBEAT_MS: 'often' }, 'In the environment: HEARTBEAT_MS must be'],
    ] as const) {
      await expect(enrol({ ...options, ...change }, shell)).rejects.toThrow(message);
    }

    expect(existsSync(join(dir, 'agent.json'))).toBe(false);
    expect(await agentOf(place)).toMatchObject({ state: AgentState.INVITED });
  });
});

it('removes a queue only when the journal has no open job of it', async () => {
  const { dir, options } = await invite();
  const printers = ['a', 'b'].map((name) => [name, `ipp://127.0.0.1:1/${name}`] as const);
  await enrol({ ...options, printers }, {});
  mkdirSync(join(dir, 'journal'));
  const entry = {
    format: 1,
    attemptId: randomUUID(),
    orderNo: 'N1',
    queueName: 'a',
    impressions: 1,
  };
  writeFileSync(join(dir, 'journal', `${entry.attemptId}.json`), JSON.stringify(entry));

  const left = { ...entry, attemptId: randomUUID(), queueName: 'b', reported: true };
  writeFileSync(join(dir, 'journal', `${left.attemptId}.json`), JSON.stringify(left));

  await expect(removeQueue(dir, 'a')).rejects.toThrow('has an open job, of order N1');
  await expect(removeQueue(dir, 'c')).rejects.toThrow('no queue "c". It has "a", "b".');
  const removed = await scanvend(['agent', 'remove', 'b'], { ...noCups, AGENT_DIR: dir }).child;

  expect(removed.stdout).toContain('Removed "b"');
  expect(removed.stdout).toContain(`scanvend-${left.attemptId} may still be in that printer`);
  const { PRINTERS } = JSON.parse(readFileSync(join(dir, 'agent.json'), 'utf8'));
  expect(PRINTERS).toEqual({ a: 'ipp://127.0.0.1:1/a' });
});

it("finishes a local stack's cut-short enrolment, and undoes nothing that staff did", async () => {
  const { bus, hub } = platform.bed;
  const store = DEMO_STORES[0]!;
  const printers = new Map(DEMO_PRINTERS.map(({ id }) => [id, { uri: `ipp://127.0.0.1:1/${id}` }]));
  const home = tempDir('home');
  const supervisor = { start: jest.fn() };
  const start = async (gatewayUrl = platform.gatewayUrl) => {
    const surroundings = { home, hub, printers, gatewayUrl };
    const served = await startAgent(supervisor as never, bus, surroundings as never, store);
    return served.map(({ id }) => id);
  };

  const tap = await tapGateway(platform.gatewayUrl);
  tap.mishaps.set('enrol', 'lose-answer');
  await expect(start(tap.url).finally(tap.close)).rejects.toThrow('gave no answer');
  await expect(start(tap.url)).rejects.toThrow('gave no answer');
  expect(await start()).toEqual(['printer-a1', 'printer-a2']);

  const place = { tenantId: TENANT.id, storeId: store.id, agentId: store.agentId };
  await bus.demand(Printers.bindPrinter, { ...place, printerId: 'printer-a1', queueName: 'other' });
  await bus.demand(Printers.setMaintenance, { printerId: 'printer-a2', maintenance: true });
  expect(await start()).toEqual(['printer-a2']);
  await bus.demand(Enrolment.revokeAgent, { agentId: store.agentId });
  expect(await start()).toEqual([]);

  expect(supervisor.start).toHaveBeenCalledTimes(2);
  const listed = await bus.demand(Printers.listPrinters, { storeId: store.id, limit: 10 });
  expect(listed.printers).toMatchObject([{ queueName: 'other' }, { maintenance: true }]);
});
