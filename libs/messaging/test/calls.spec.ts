import { Controller } from '@nestjs/common';
import {
  type Answer,
  type ListEarningsRequest,
  type ListEarningsResponse,
  presenceOf,
  PrintAgent,
  type ProbeRequest,
  Refusal,
  Settlement,
} from '#libs/contracts';
import { CallFailed, NatsTransport, OnCall, OnStoreCall, type StoreCaller } from '#libs/messaging';
import { eventually } from '#test/eventually';
import { TestBed } from '#test/service';
import { MAX_CALLS_IN_FLIGHT, MAX_CALLS_PER_STORE } from '../src/nats/responder.js';
import { gate, serviceWith } from './fixture.js';

type Reply = Answer<ListEarningsResponse>;

let bed: TestBed;
beforeEach(async () => (bed = await TestBed.create()));
afterEach(() => bed.close());

function serve(handler: (orderNo: string) => Reply | Promise<Reply>) {
  @Controller()
  class Callee {
    @OnCall(Settlement.listEarnings)
    handle({ orderNo }: ListEarningsRequest) {
      return handler(orderNo);
    }
  }
  return bed.start(serviceWith('settlement', Callee));
}

function ask(orderNo = 'A', timeoutMs = 20_000) {
  return bed.bus.call(Settlement.listEarnings, { orderNo }, { timeoutMs });
}

it('carries a request and its response', async () => {
  await serve((name) => ({ earnings: [{ beneficiary: 'operator', name, amountFen: -5 }] }));

  expect(await ask('打印 > *\r\n')).toMatchObject({
    earnings: [{ name: '打印 > *\r\n', amountFen: -5 }],
  });
});

it('returns a refusal as a value, unless the caller demands a response', async () => {
  const refusal = Refusal.tooLarge('too_big', 'It is too big.');
  await serve(() => refusal);

  expect(await ask()).toStrictEqual(refusal);
  await expect(bed.bus.demand(Settlement.listEarnings, { orderNo: 'A' })).rejects.toThrow(
    'was refused (too_big): It is too big.',
  );
});

it("carries a refusal's reason", async () => {
  await serve(() => Refusal.conflict('machine_unavailable', 'It is jammed.', 'jam'));

  expect(await ask()).toMatchObject({ code: 'machine_unavailable', reason: 'jam' });
});

it('fails when the handler throws, without passing on the cause', async () => {
  await serve(() => {
    throw new Error('password=secret');
  });

  const error = await ask().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CallFailed);
  expect(error.message).toBe(
    'rpc.settlement.ListEarnings failed: settlement broke off; its log has the cause',
  );
});

it('fails when nobody listens, the answer is late, or NATS is down', async () => {
  await expect(ask()).rejects.toThrow('no replica is listening');

  const release = gate();
  await serve(() => release.opened.then(() => ({ earnings: [] })));
  await expect(ask('A', 50)).rejects.toThrow('TIMEOUT');
  release.open();

  await bed.hub.pause();
  await eventually(() => expect(ask()).rejects.toThrow('NATS is not connected'));
});

it('is answered again after NATS restarts', async () => {
  await serve(() => ({ earnings: [] }));

  await bed.hub.resume();

  await eventually(async () => expect(await ask()).toMatchObject({ earnings: [] }));
  expect(await bed.bus.call(presenceOf('settlement').ping, {})).not.toBeInstanceOf(Refusal);
});

it('gives each call to one replica', async () => {
  const handler = jest.fn(() => ({ earnings: [] }));
  const replicas = [await serve(handler), await serve(handler)];

  await Promise.all(Array.from({ length: 20 }, () => ask()));
  await Promise.all(replicas.map((replica) => replica.stop()));

  expect(handler).toHaveBeenCalledTimes(20);
});

it('answers the calls that are on their way when it stops', async () => {
  const service = await serve(() => ({ earnings: [] }));
  const transport = service.app.get(NatsTransport);

  const calls = Array.from({ length: 100 }, () =>
    ask().then(
      () => 'answered',
      (error) => error.message,
    ),
  );
  await new Promise(setImmediate);
  await transport.close();

  const lost = (await Promise.all(calls)).filter((end) => !/answered|no replica/.test(end));
  expect(lost).toEqual([]);
});

it('refuses calls past its limit, and answers the rest even while it stops', async () => {
  const release = gate();
  const service = await serve(() => release.opened.then(() => ({ earnings: [] })));
  const admitted = Array.from({ length: MAX_CALLS_IN_FLIGHT }, () => ask());

  expect(await ask()).toMatchObject({ kind: 'unavailable', code: 'overloaded' });

  const stopped = service.stop();
  await eventually(() => expect(ask()).rejects.toThrow('no replica is listening'));
  release.open();
  await stopped;
  expect((await Promise.all(admitted)).filter((reply) => reply instanceof Refusal)).toEqual([]);
});

it("keeps a flood from one store to that store's share, which is free again afterwards", async () => {
  const release = gate();
  const [flooder, other] = ['A'.repeat(56), `A${'B'.repeat(55)}`];
  @Controller()
  class Callee {
    @OnStoreCall(PrintAgent.probe)
    async handle(_request: ProbeRequest, { accountKey }: StoreCaller) {
      if (accountKey === flooder) await release.opened;
      return {};
    }
  }
  await bed.start(serviceWith('settlement', Callee));
  const probe = (accountKey: string) => bed.bus.relay(accountKey, PrintAgent.probe, {});

  // In one burst, with the other store's call at its end.
  const flood = Array.from({ length: MAX_CALLS_IN_FLIGHT + 1 }, () => probe(flooder));
  const othersAnswer = await probe(other);
  release.open();

  expect(othersAnswer).not.toBeInstanceOf(Refusal);
  const refusals = (await Promise.all(flood)).filter((answer) => answer instanceof Refusal);
  expect(refusals).toHaveLength(flood.length - MAX_CALLS_PER_STORE);
  expect(refusals[0]).toMatchObject({ kind: 'too_many', code: 'too_many_calls' });
  expect(await probe(flooder)).not.toBeInstanceOf(Refusal);
});

it('sends a signal only to the subject of a real account key', () => {
  const contract = {
    kind: 'signal',
    subject: 'down.x',
    schema: presenceOf('order').ping.request,
  } as const;

  expect(() => bed.bus.signal('*', contract, {})).toThrow('not the key of a NATS account');
});
