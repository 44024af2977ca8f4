import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, credsAuthenticator } from 'nats';
import type { NatsConnection } from 'nats';
import * as contracts from '#libs/contracts';
import { startHub } from '#test/nats';
import type { TestHub } from '#test/nats';
import type { HubUser } from '../../cli/src/servers/nats-accounts.js';
import { permissionsOf } from '../../cli/src/servers/nats-permissions.js';
import { ensureStream, openConsumer } from '../../libs/messaging/src/nats/stream.js';

const { CENTRAL_SERVICES, PaymentSucceeded, PrintRequested, RefundRequested } = contracts;
const REFUSED = { code: 'PERMISSIONS_VIOLATION' };

let hub: TestHub;
const connections = new Map<HubUser, NatsConnection>();
const as = (user: HubUser) => connections.get(user)!;

beforeAll(async () => {
  hub = await startHub();
  for (const user of [...CENTRAL_SERVICES, 'cli'] as const) {
    const authenticator = credsAuthenticator(readFileSync(await hub.credsFileOf(user)));
    const inboxPrefix = `_INBOX.${user}`;
    connections.set(user, await connect({ servers: hub.url, authenticator, inboxPrefix }));
  }
  await ensureStream(as('order'));
});

afterAll(async () => {
  for (const connection of connections.values()) await connection.close();
  await hub.stop();
});

/** Those for whom the attempt succeeds. Any failure but the hub's refusal fails the test. */
async function whoMay(attempt: (nats: NatsConnection) => Promise<unknown>) {
  const allowed: HubUser[] = [];
  for (const [user, nats] of connections) {
    try {
      await attempt(nats);
      allowed.push(user);
    } catch (error) {
      if ((error as { code?: string }).code !== REFUSED.code) throw error;
    }
  }
  return allowed;
}

const hearing = (subject: string) => async (nats: NatsConnection) => {
  let refusal: Error | null = null;
  const subscription = nats.subscribe(subject, { callback: (error) => (refusal ??= error) });
  await nats.flush();
  subscription.unsubscribe();
  if (refusal) throw refusal as Error;
};

test.each([
  [PaymentSucceeded.subject, ['payment']],
  [RefundRequested.subject, ['order']],
  [PrintRequested.subject, ['order']],
  [contracts.CoinsRequested.subject, ['order']],
  [contracts.BoardMessageReceived.subject, ['mqtt-bridge']],
  [contracts.FulfilmentFinished.subject, ['device-command', 'print-dispatch']],
])('%s is stored only from %j', async (subject, owners) => {
  expect((await whoMay((nats) => nats.jetstream().publish(subject))).sort()).toEqual(owners);
});

test.each(CENTRAL_SERVICES)('only %s hears its calls and its replies', async (service) => {
  expect(await whoMay(hearing(contracts.presenceOf(service).ping.subject))).toEqual([service]);
  expect(await whoMay(hearing(`_INBOX.${service}.>`))).toEqual([service]);
});

test.each(['>', 'rpc.>', '_INBOX.>', 'evt.>'])('nobody hears %s', async (subject) => {
  expect(await whoMay(hearing(subject))).toEqual([]);
});

test.each([
  [contracts.Orders.decideOrder.subject, 'order', ['admin', 'cli']],
  [contracts.Bridge.sendToBoard.subject, 'mqtt-bridge', ['cli', 'device-command']],
  [contracts.Staff.createAdmin.subject, 'admin', ['cli']],
] as const)('%s of %s answers only %j', async (subject, owner, callers) => {
  as(owner).subscribe(subject, { callback: (_error, call) => call.respond() });
  await as(owner).flush();
  expect((await whoMay((nats) => nats.request(subject, '', { timeout: 20_000 }))).sort()).toEqual(
    callers,
  );
});

test('a service reads the events that name it, through its own consumer alone', async () => {
  await as('order').jetstream().publish(RefundRequested.subject);
  const consumer = await openConsumer(as('payment'), 'payment', RefundRequested.subject, 10_000);
  expect(await (await consumer.next())?.ackAck()).toBe(true);

  const open = (service: string) =>
    openConsumer(as('catalog'), service, RefundRequested.subject, 1);
  await expect(open('payment')).rejects.toMatchObject(REFUSED);
  await expect(open('catalog')).rejects.toMatchObject(REFUSED);
  const { name } = await consumer.info();
  const pull = as('catalog').request(`$JS.API.CONSUMER.MSG.NEXT.EVENTS.${name}`);
  await expect(pull).rejects.toMatchObject(REFUSED);
});

test.each([
  ['UPDATE', ['order', 'cli']],
  ['MSG.GET', ['cli']],
  ['PURGE', ['cli']],
])('STREAM.%s is open only to %j', async (verb, users) => {
  const subject = `$JS.API.STREAM.${verb}.EVENTS`;
  expect(await whoMay((nats) => nats.request(subject, '', { timeout: 20_000 }))).toEqual(users);
});

// A missing permission would show only when that rare call is made in production.
test.each(CENTRAL_SERVICES)('%s may use every call and event that its source names', (service) => {
  const dir = join(import.meta.dirname, '../../services', service, 'src');
  const source = readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .filter((file) => /(?<!\.spec)\.ts$/.test(file))
    .map((file) => readFileSync(join(dir, file), 'utf8'))
    .join('\n');
  const exported = contracts as unknown as Record<string, Record<string, unknown> | undefined>;
  const named = [...source.matchAll(/\b([A-Z]\w+)(?:\.(\w+))?/g)].map(
    ([, name, method]) =>
      (method ? exported[name!]?.[method] : exported[name!]) as contracts.Contract,
  );

  const needed = named.filter((contract) =>
    contract?.kind === 'event'
      ? !contract.consumers.some((consumer) => consumer === service)
      : contract?.kind === 'call' && !contract.subject.startsWith(`rpc.${service}.`),
  );
  expect(named.some((contract) => contract?.kind === 'call')).toBe(true);
  expect(permissionsOf(service).pub.allow).toEqual(
    expect.arrayContaining([...new Set(needed.map(({ subject }) => subject))]),
  );
});
