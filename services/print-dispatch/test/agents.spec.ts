import { parseCreds } from '@nats-io/jwt';
import { PrintAgent, PrintDispatch, PrinterCondition, PrintFulfilment } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { TestBed } from '#test/service';
import { enrol, startDispatch } from './fixtures.js';

let bed: TestBed;
beforeAll(async () => {
  bed = await TestBed.create();
  await startDispatch(bed, { AGENT_OFFLINE_MS: '2000' });
});
afterAll(() => bed.close());

async function reasonOf(deviceId: string, tenantId = 'tenant') {
  return (await bed.bus.demand(PrintFulfilment.checkDevice, { tenantId, deviceId }))
    .unavailableReason;
}

describe('enrolment', () => {
  it('gives the same account and user when it is repeated, also at once', async () => {
    const request = { agentId: 'twice', tenantId: 'tenant', storeId: 'store', name: 'PC' };
    const enrolOnce = async () => {
      const { credentials } = await bed.bus.demand(PrintDispatch.enrolAgent, request);
      const { aid, key } = await parseCreds(Buffer.from(credentials));
      return { aid, key };
    };
    const [first, second] = await Promise.all([enrolOnce(), enrolOnce()]);
    expect([second, await enrolOnce()]).toEqual([first, first]);
    expect((await enrol(bed)).accountKey).not.toBe(first.aid);
  });

  it.each([
    [{ tenantId: 'other' }, 'agent_exists'],
    [{ storeId: 'other' }, 'agent_exists'],
    [{ agentId: 'a\u0000' }, 'invalid_id'],
    [{ name: '' }, 'invalid_name'],
  ])('refuses %j', async (change, code) => {
    const { enrolment } = await enrol(bed);
    expect(await bed.bus.call(PrintDispatch.enrolAgent, { ...enrolment, ...change })).toMatchObject(
      { code },
    );
  });
});

describe('a binding', () => {
  it.each([
    [{}, undefined],
    [{ printerId: 'second' }, 'queue_taken'],
    [{ agentId: 'nobody' }, 'agent_not_found'],
    [{ printerId: '\u0000' }, 'printer_not_found'],
    [{ queueName: 'a\nb' }, 'invalid_queue_name'],
  ])('repeated with %j meets the refusal %s', async (change, code) => {
    const { agentId, printerId } = await enrol(bed);
    const request = { agentId, printerId, queueName: 'front', ...change };
    const answer = await bed.bus.call(PrintDispatch.bindPrinter, request);
    expect('code' in answer ? answer.code : undefined).toBe(code);
  });

  it("cannot take another tenant's printer", async () => {
    const [{ printerId }, { agentId }] = [await enrol(bed), await enrol(bed, 'other')];
    const request = { agentId, printerId, queueName: 'back' };
    expect(await bed.bus.call(PrintDispatch.bindPrinter, request)).toMatchObject({
      code: 'printer_not_found',
    });
  });
});

describe('a heartbeat', () => {
  const front = (condition: PrinterCondition) => ({ queueName: 'front', condition });

  it("decides whether the agent's own printer takes orders, until it is old", async () => {
    const [agent, neighbour] = [await enrol(bed), await enrol(bed)];
    const beat = (condition: PrinterCondition) =>
      bed.bus.demand(agent.asAgent(PrintAgent.sendHeartbeat), { queues: [front(condition)] });

    await beat(PrinterCondition.JAM);
    expect(await reasonOf(agent.printerId)).toBe('jam');
    await beat(PrinterCondition.READY);
    expect(await reasonOf(agent.printerId)).toBeUndefined();
    expect(await reasonOf(neighbour.printerId)).toBe('offline');
    expect(await reasonOf(agent.printerId, 'other')).toBe('not_set_up');
    expect(await reasonOf('\u0000')).toBe('not_set_up');

    await eventually(async () => expect(await reasonOf(agent.printerId)).toBe('offline'));
  });

  it.each([
    ['too_many_queues', Array(65).fill(front(PrinterCondition.READY))],
    ['invalid_queue_name', [{ queueName: '\u0000', condition: PrinterCondition.READY }]],
  ])('is refused for %s', async (code, queues) => {
    const agent = await enrol(bed);
    expect(await bed.bus.call(agent.asAgent(PrintAgent.sendHeartbeat), { queues })).toMatchObject({
      code,
    });
    expect(await reasonOf(agent.printerId)).toBe('offline');
  });
});
