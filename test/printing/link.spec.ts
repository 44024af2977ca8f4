import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'nats';
import { z } from 'zod';
import { AgentLink, Enrolment, Printers } from '#libs/contracts';
import { selfSigned } from '#test/certificate';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { tempDir } from '#test/temp';
import { acceptsConnections } from '../../cli/src/processes/ports.js';
import { postJson } from '../../services/edge-agent/src/link/post-json.js';
import { tapGateway } from './gateway-tap.js';
import { type Platform, startPlatform } from './platform.js';
import { closeStores, openStore } from './store.js';

/** So that only a wake-up or a change of link makes the agent ask for a job. */
const NO_POLLING = { LEASE_POLL_MS: '3600000' };
const SPAWNED = { timeoutMs: 45_000 };

let platform: Platform;
const taps: { close(): void }[] = [];
beforeAll(async () => void (platform = await startPlatform()));
afterEach(async () => {
  await closeStores();
  for (const tap of taps.splice(0)) tap.close();
});
afterAll(() => platform.close());

const usesLink = ({ agentId }: { agentId: string }, link: AgentLink) =>
  eventually(async () => {
    const { agent } = await platform.bed.bus.demand(Printers.getAgent, { agentId });
    expect(agent?.link).toBe(link);
  }, SPAWNED);

async function storeWithoutWss(tls?: { cert: string; key: string }) {
  const store = await openStore(platform);
  const tap = await tapGateway(platform.gatewayUrl, tls);
  taps.push(tap);
  store.lines.wss.cut();
  return { store, tap, settings: { CENTRE_URL: tap.url } };
}

describe('with WSS blocked from the start', () => {
  it('long polls wake the agent, and it goes back to the leaf node once it can', async () => {
    const { store, tap, settings } = await storeWithoutWss();
    await store.startAgent({ ...settings, ...NO_POLLING });
    await usesLink(store, AgentLink.HTTPS);
    await eventually(() => expect(tap.count('wait')).toBe(1));

    const first = await platform.order(store.printer.id, 2);
    expect(await first.result()).toMatchObject({ delivered: 2 });

    store.lines.wss.mend();
    await usesLink(store, AgentLink.LEAF);
    const second = await platform.order(store.printer.id, 1);
    await second.result();
    expect(tap.count('PassGate')).toBe(1);
    expect(store.printer.printed()).toEqual([first.pdf, second.pdf]);
  });

  it('does not poll again and again for a job whose printer is off', async () => {
    const { store, tap, settings } = await storeWithoutWss();
    await store.startAgent({ ...settings, ...NO_POLLING, HEARTBEAT_MS: '100' });
    await eventually(() => expect(tap.count('wait')).toBe(1));
    await store.printer.pause();
    await platform.expectReason(store.printer.id, 'offline');

    const job = await platform.order(store.printer.id);
    await job.reaches('job_queued');
    // The heartbeats are the clock: these span two of the gaps between polls.
    const heartbeats = tap.count('SendHeartbeat');
    await eventually(() => expect(tap.count('SendHeartbeat')).toBeGreaterThan(heartbeats + 20));
    expect(tap.count('wait')).toBe(1);

    await store.printer.resume();
    expect(await job.result()).toMatchObject({ delivered: 1 });
  });

  it("prints once through lost wake-ups and answers, and takes no proxy's page for a verdict", async () => {
    const { store, tap, settings } = await storeWithoutWss();
    tap.mishaps.set('wait', () => undefined).set('PassGate', 'lose-answer');
    tap.mishaps.set('ReportAttempt', (_request, response) => response.end('<h1>Log in</h1>'));
    await store.startAgent(settings);
    await eventually(() => expect(tap.count('wait')).toBe(1));

    const job = await platform.order(store.printer.id, 2);
    await eventually(() => expect(tap.count('PassGate')).toBeGreaterThan(1));
    tap.mishaps.delete('PassGate');
    await eventually(() => expect(store.journal()).toMatchObject([{ outcome: { kind: 'ended' } }]));

    for (const [status, headers, body] of [
      [200, {}, '{}'],
      [403, {}, '{"refusal":{"kind":"forbidden","code":"proxy","message":"No."}}'],
      [429, {}, '{"code":"too_many_requests","detail":"Wait."}'],
      [307, { location: `${tap.url}/elsewhere` }, ''],
    ] as const) {
      const reports = tap.count('ReportAttempt');
      tap.mishaps.set('ReportAttempt', (_, response) =>
        response.writeHead(status, headers).end(body),
      );
      await eventually(() => expect(tap.count('ReportAttempt')).toBeGreaterThan(reports));
    }
    tap.mishaps.delete('ReportAttempt');

    expect(await job.result()).toMatchObject({ delivered: 2 });
    expect([store.printer.printed(), tap.count('elsewhere')]).toEqual([[job.pdf], 0]);
  });

  it('speaks TLS, and only to a centre whose certificate it trusts', async () => {
    const tls = await selfSigned('centre', '127.0.0.1');
    const { store, tap, settings } = await storeWithoutWss(tls);
    const post = { centreUrl: tap.url, route: 'wait', body: {}, reply: z.any(), timeoutMs: 20_000 };
    await expect(postJson(post)).rejects.toThrow(/self.signed certificate/);

    const caFile = join(tempDir('ca'), 'centre.pem');
    writeFileSync(caFile, tls.cert);
    const agent = store.spawnAgent({ ...settings, NODE_EXTRA_CA_CERTS: caFile });
    await usesLink(store, AgentLink.HTTPS);
    const job = await platform.order(store.printer.id);

    expect(await job.result()).toMatchObject({ delivered: 1 });
    agent.child.kill('SIGTERM');
    expect(await agent.exited).toEqual([0, null]);
  });
});

describe('a leaf link that is up', () => {
  it.each(['cut', 'silence'] as const)(
    'gives way to HTTPS in mid-job (%s), and comes back',
    async (fault) => {
      const store = await openStore(platform);
      await store.startAgent({ ...NO_POLLING, LINK_TIMEOUT_MS: '1500' });
      await usesLink(store, AgentLink.LEAF);

      // Between the lease and the gate.
      const job = await platform.order(store.printer.id, 2, (pdf) => {
        store.lines.wss[fault]();
        return pdf;
      });
      expect(await job.result()).toMatchObject({ delivered: 2 });
      await usesLink(store, AgentLink.HTTPS);

      store.lines.wss.mend();
      await usesLink(store, AgentLink.LEAF);
      expect(store.printer.printed()).toEqual([job.pdf]);
    },
  );

  it('is dialled less and less often once cut, and a wake-up lost meanwhile only delays a job', async () => {
    const store = await openStore(platform);
    await store.startAgent({ ...NO_POLLING, LINK_RETRY_MS: '100', LINK_RETRY_MAX_MS: '1600' });
    await usesLink(store, AgentLink.LEAF);
    const dials = Object.values(store.lines).map(({ dialledAt }) => dialledAt);
    for (const dialledAt of dials) dialledAt.length = 0;

    store.cutOff();
    const job = await platform.order(store.printer.id);
    await job.reaches('job_queued');
    for (const dialledAt of dials) {
      await eventually(() => expect(dialledAt.length).toBeGreaterThanOrEqual(5));
      // The fifth pause is from half of 1600 ms up. A slow computer only makes it longer.
      expect(dialledAt[4]! - dialledAt[3]!).toBeGreaterThan(750);
    }

    store.reconnect();
    expect(await job.result()).toMatchObject({ delivered: 1 });
  });
});

it('ends the leaf node that a killed agent left, says when it is revoked, and goes quiet', async () => {
  const store = await openStore(platform);
  const killed = store.spawnAgent();
  await usesLink(store, AgentLink.LEAF);
  const leafPort = Number(new URL(store.environment.NATS_URL).port);
  killed.child.kill('SIGKILL');
  await killed.exited;

  const agent = store.spawnAgent({
    NATS_URL: `nats://127.0.0.1:${await freePort()}`,
    LINK_RETRY_MS: '10',
    LINK_RETRY_MAX_MS: '3600000',
    PRINTER_POLL_MS: '100',
    LOG_LEVEL: 'debug',
  });
  await eventually(() => expect(agent.output()).toContain('through the leaf node'), SPAWNED);
  expect(agent.output()).toContain(`"orphanPid":${killed.leafPids()[0]!}`);
  await expect(acceptsConnections(leafPort)).rejects.toThrow('ECONNREFUSED');

  await platform.bed.bus.demand(Enrolment.revokeAgent, { agentId: store.agentId });
  await eventually(() => expect(agent.output()).toContain('Staff have revoked this agent'));
  // The agent's looks at its printer are the clock. Only a dial that was due already may follow.
  const dials = store.lines.wss.dialledAt.length;
  const looks = store.printer.tap.count('Get-Printer-Attributes');
  await eventually(() =>
    expect(store.printer.tap.count('Get-Printer-Attributes')).toBeGreaterThan(looks + 20),
  );
  expect(store.lines.wss.dialledAt.length - dials).toBeLessThanOrEqual(1);
});

it("keeps its leaf node to itself, in a folder with a Windows path's characters in its name", async () => {
  const store = await openStore(platform);
  const dir = join(tempDir('agent'), String.raw`C:\new\table\x41 店长 (1) %A% $B\\`);
  mkdirSync(dir);
  const files = { AGENT_CREDS_FILE: join(dir, 'agent.creds'), HUB_CA_FILE: join(dir, 'ca.pem') };
  copyFileSync(store.environment.AGENT_CREDS_FILE, files.AGENT_CREDS_FILE);
  copyFileSync(store.environment.HUB_CA_FILE, files.HUB_CA_FILE);

  await store.startAgent({ AGENT_DIR: dir, ...files });

  await usesLink(store, AgentLink.LEAF);
  await expect(connect({ servers: store.environment.NATS_URL })).rejects.toThrow('Authorization');
});
