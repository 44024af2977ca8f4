import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAccount, createUser, encodeAccount, encodeUser, fmtCreds } from '@nats-io/jwt';
import { connect, credsAuthenticator } from 'nats';
import { eventually } from '#test/eventually';
import { startHub } from '#test/nats';
import type { TestHub } from '#test/nats';
import { freePort } from '#test/ports';
import { acceptsConnections } from '../src/processes/ports.js';
import { startNatsHub } from '../src/servers/nats.js';
import { findProgram } from '../src/system/programs.js';
import { awkwardDir, cleanUp, openSupervisor } from './fixtures.js';

async function dial(url: string, credsFile?: string) {
  const authenticator = credsFile ? credsAuthenticator(readFileSync(credsFile)) : undefined;
  const connection = await connect({ servers: url, authenticator, reconnect: false });
  cleanUp(() => connection.close());
  return connection;
}

async function streamNames(hub: { url: string; credsFile: string }) {
  const manager = await (await dial(hub.url, hub.credsFile)).jetstreamManager();
  return manager.streams.names().next();
}

async function addStream(hub: { url: string; credsFile: string }) {
  const manager = await (await dial(hub.url, hub.credsFile)).jetstreamManager();
  await manager.streams.add({ name: 'EVENTS', subjects: ['evt.>'] });
}

async function enrolStore(hub: TestHub) {
  const [account, user] = [createAccount(), createUser()];
  const key = account.getPublicKey();
  const centre = hub.centreAccountKey;
  const imports = (['up', 'down'] as const).map((name) => ({
    name,
    account: centre,
    subject: `store.${key}.${name}.>`,
    local_subject: `${name}.>`,
    type: name === 'up' ? ('service' as const) : ('stream' as const),
  }));
  const limits = { subs: -1, data: -1, payload: -1, imports: -1, conn: -1, leaf: 1 };
  const signer = hub.operatorSigningSeed;
  const jwt = await encodeAccount('store', account, { imports, limits }, { signer });
  await (await dial(hub.url, hub.systemCredsFile)).request('$SYS.REQ.CLAIMS.UPDATE', jwt);
  return { key, creds: fmtCreds(await encodeUser('leaf', user, account), user) };
}

async function startLeaf(hub: TestHub, creds: Uint8Array) {
  const [dir, port] = [awkwardDir(), await freePort()];
  writeFileSync(join(dir, 'store.creds'), creds);
  copyFileSync(hub.caFile, join(dir, 'ca.pem'));
  writeFileSync(
    join(dir, 'leaf.conf'),
    `listen: "127.0.0.1:${port}"
     leafnodes { remotes: [{ url: "${hub.websocketUrl}", credentials: "store.creds", tls { ca_file: "ca.pem" } }] }`,
  );
  const supervisor = await openSupervisor(dir);
  await supervisor.start({
    name: 'leaf',
    command: findProgram('nats-server'),
    args: ['-c', 'leaf.conf'],
    cwd: dir,
    ready: () => acceptsConnections(port),
  });
  return dial(`nats://127.0.0.1:${port}`);
}

describe('the NATS hub', () => {
  let hub: TestHub;
  beforeAll(async () => void (hub = await startHub()));
  afterAll(() => hub.stop());

  it('refuses a client without credentials', async () => {
    await expect(dial(hub.url)).rejects.toThrow(/Authorization/);
  });

  it("links a store's leaf node through the WebSocket port, under the store's own key", async () => {
    const centre = await dial(hub.url, hub.credsFile);
    centre.subscribe('store.*.up.>', { callback: (_, call) => call.respond(call.subject) });
    const store = await enrolStore(hub);
    const agent = await startLeaf(hub, store.creds);
    const heard: string[] = [];
    agent.subscribe('down.>', { callback: (_, message) => heard.push(message.subject) });

    const reply = await eventually(() => agent.request('up.lease'));
    expect(reply.string()).toBe(`store.${store.key}.up.lease`);
    await eventually(() => {
      centre.publish(`store.${store.key}.down.wake`);
      expect(heard).toContain('down.wake');
    });
  });

  it('keeps its streams through a crash, unless the store is deleted', async () => {
    await addStream(hub);
    await hub.pause();
    await expect(streamNames(hub)).rejects.toThrow(/CONNECTION_REFUSED/);

    await hub.resume();
    expect(await streamNames(hub)).toEqual(['EVENTS']);
    await hub.resume({ deleteStore: true });
    expect(await streamNames(hub)).toEqual([]);
  });

  it('keeps its keys and streams when started again on other ports', async () => {
    const dir = awkwardDir();
    const supervisor = await openSupervisor(dir);
    const start = async () =>
      startNatsHub(supervisor, { dir, port: await freePort(), websocketPort: await freePort() });
    const first = await start();
    await addStream(first);
    await supervisor.stopChild('nats');

    const second = await start();
    expect(second.url).not.toBe(first.url);
    expect(second.operatorSigningSeed).toBe(first.operatorSigningSeed);
    expect(await streamNames(second)).toEqual(['EVENTS']);
    expect(statSync(second.credsFile).mode & 0o777).toBe(0o600);
  });
});
