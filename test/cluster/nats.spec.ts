import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Controller } from '@nestjs/common';
import { Catalog, Enrolment } from '#libs/contracts';
import { AccountResolver, Bus, connectBus, Database, Link, OnCall } from '#libs/messaging';
import { createLog } from '#libs/runtime';
import { type ServiceDefinition, startService } from '#libs/service';
import { enrolAgent, hubSettings } from '#test/enrolment';
import { eventually } from '#test/eventually';
import { createDatabase } from '#test/postgres';
import { tempDir } from '#test/temp';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import {
  consumer,
  effects,
  emit,
  gate,
  producer,
  serviceWith,
} from '../../libs/messaging/test/fixture.js';
import { printDispatch } from '../../services/print-dispatch/src/index.js';
import { type NatsCluster, startNatsCluster, urlOf } from './nats-cluster.js';

const LOG_LEVEL = process.env.TEST_LOG_LEVEL ?? 'silent';
const dir = tempDir('nats-cluster');
const undo: (() => unknown)[] = [];
let supervisor: Supervisor;
let cluster: NatsCluster;

beforeAll(async () => {
  supervisor = await Supervisor.open(dir);
  cluster = await startNatsCluster(supervisor, dir);
});
afterEach(async () => {
  for (const step of undo.splice(0).reverse()) await step();
});
afterAll(() => supervisor.stop());

async function start(service: ServiceDefinition, settings = {}) {
  const database = await createDatabase(service.name);
  const app = await startService(service, {
    LOG_LEVEL,
    NATS_URL: cluster.hub.url,
    NATS_CREDS_FILE: cluster.hub.credsFile,
    DATABASE_URL: database.url,
    ...settings,
  });
  undo.push(database.drop, () => app.close());
  return app;
}

it('replicates a stream that exists, and its consumer, when the setting is raised', async () => {
  const receiver = (await start(consumer())).get(Database);
  await emit((await start(producer)).get(Database), 'before');
  await eventually(async () => expect(await effects(receiver)).toEqual(['before']));
  const before = await cluster.manage(({ streams }) => streams.info('EVENTS'));
  expect(before.config.num_replicas).toBe(1);

  const sender = await start(producer, { NATS_STREAM_REPLICAS: '3' });
  await cluster.untilReplicated();

  await emit(sender.get(Database), 'after');
  await eventually(async () => expect(await effects(receiver)).toEqual(['after', 'before']), {
    timeoutMs: 60_000,
  });
});

it("puts a store's account right on whichever node has lost it or has an old copy", async () => {
  const settings = { SECRETS_KEY: '5e'.repeat(32), ACCOUNT_CHECK_MS: '100' };
  const bus = (await start(printDispatch, { ...hubSettings(cluster.hub), ...settings })).get(Bus);
  const { agentId, accountKey } = await eventually(() => enrolAgent(bus, 'tenant', 'store'));
  const files = cluster.nodes.map(({ name }) => join(dir, name, 'accounts', `${accountKey}.jwt`));
  const copies = () => files.map((file) => readFileSync(file, 'utf8'));
  const [unrevoked] = await eventually(copies);
  const expectAllRevoked = () => eventually(() => expect(copies()).not.toContain(unrevoked));

  await bus.demand(Enrolment.revokeAgent, { agentId });
  await expectAllRevoked();

  const pushes = jest.spyOn(AccountResolver.prototype, 'push');
  for (const file of files) {
    for (const damage of [() => writeFileSync(file, unrevoked), () => rmSync(file)]) {
      pushes.mockClear();
      damage();
      await eventually(() => expect(pushes).toHaveBeenCalled());
      await expectAllRevoked();
    }
  }
});

it('moves off a node that is leaving, and still answers the call that it has in hand', async () => {
  const [arrived, released] = [gate(), gate()];
  @Controller()
  class Slow {
    @OnCall(Catalog.createTenant)
    async handle() {
      arrived.open();
      await released.opened;
      return {};
    }
  }
  const link = (await start(serviceWith('catalog', Slow))).get(Link);
  const first = link.connection;
  await first.flush();
  const leaving = first.info!.server_name;
  const url = urlOf(cluster.nodes.find(({ name }) => name === leaving)!);
  const caller = await connectBus({ ...cluster.hub, url, name: 'cli' }, createLog('cli', 'silent'));
  undo.push(caller.close, released.open);
  const call = () =>
    caller.bus.demand(Catalog.createTenant, { id: 't', name: 'T' }, { timeoutMs: 30_000 });
  const inHand = call();
  await arrived.opened;

  process.kill(supervisor.pids()[leaving], 'SIGUSR2');

  await eventually(() => expect(link.connection.info!.server_name).not.toBe(leaving));
  expect(first.isClosed()).toBe(false);
  released.open();
  await inHand;
  await supervisor.stopChild(leaving, 'SIGKILL');
  const other = await connectBus({ ...cluster.hub, name: 'cli' }, createLog('cli', 'silent'));
  undo.push(other.close);
  await eventually(() => other.bus.demand(Catalog.createTenant, { id: 't', name: 'T' }));
});
