import {
  AgentLink,
  AgentState,
  AlertRaised,
  Enrolment,
  PrinterCondition,
  Printers,
  PrintFulfilment,
} from '#libs/contracts';
import { eventually } from '#test/eventually';
import { type RunningService, TestBed } from '#test/service';
import { A4_ONLY, enrol, front, requestPrint, startDispatch } from './fixtures.js';

let bed: TestBed;
let dispatch: RunningService;
beforeAll(async () => {
  bed = await TestBed.create();
  dispatch = await startDispatch(bed, { AGENT_OFFLINE_MS: '60000' });
});
afterAll(() => bed.close());

async function reasonOf(deviceId: string, tenantId = 'tenant') {
  return (await bed.bus.demand(PrintFulfilment.checkDevice, { tenantId, deviceId }))
    .unavailableReason;
}

async function viewOf(printerId: string) {
  return (await bed.bus.demand(Printers.getPrinter, { printerId })).printer;
}

describe('a binding', () => {
  it.each([
    [{}, undefined],
    [{ printerId: 'second' }, 'queue_taken'],
    [{ agentId: 'nobody' }, 'agent_not_found'],
    [{ tenantId: 'other' }, 'agent_not_found'],
    [{ storeId: 'other' }, 'agent_in_other_store'],
    [{ printerId: '\u0000' }, 'printer_not_found'],
    [{ queueName: 'a\nb' }, 'invalid_queue_name'],
  ])('repeated with %j meets the refusal %s, and so does its check', async (change, code) => {
    const { agentId, printerId, tenantId, storeId } = await enrol(bed);
    const binding = { agentId, printerId, tenantId, storeId, queueName: 'front', ...change };

    expect((await bed.bus.call(Printers.checkBinding, { binding })).code).toBe(code);
    expect((await bed.bus.call(Printers.bindPrinter, binding)).code).toBe(code);
    expect(await viewOf(printerId)).toMatchObject({ agentId, capabilitiesVersion: 1 });
  });

  it.each([
    ['tenant', 'other', 'store'],
    ['store', 'tenant', 'other'],
  ])("cannot take another %s's printer", async (_what, tenantId, storeId) => {
    const [{ printerId }, thief] = [await enrol(bed), await enrol(bed, tenantId, storeId)];
    await expect(thief.bind('back', printerId)).rejects.toThrow('printer_not_found');
  });

  it('to another queue takes its capabilities at once, under a new version', async () => {
    const agent = await enrol(bed);
    const colour = { ...A4_ONLY, colour: true };
    await agent.beat({ queues: [front(), front({ queueName: 'back', capabilities: colour })] });
    const { capabilitiesVersion } = await viewOf(agent.printerId);

    await agent.bind('back', agent.printerId);

    expect(await viewOf(agent.printerId)).toMatchObject({
      online: true,
      capabilities: colour,
      capabilitiesVersion: capabilitiesVersion + 1,
    });
  });
});

describe('a heartbeat', () => {
  it("decides whether the agent's own printer takes orders, until it is old", async () => {
    const [agent, neighbour] = [await enrol(bed), await enrol(bed)];

    await agent.beat({ queues: [front({ condition: PrinterCondition.JAM })] });
    expect(await reasonOf(agent.printerId)).toBe('jam');
    await agent.beat();
    expect(await reasonOf(agent.printerId)).toBeUndefined();
    expect(await reasonOf(neighbour.printerId)).toBe('offline');
    expect(await reasonOf(agent.printerId, 'other')).toBe('not_set_up');
    expect(await reasonOf('\u0000')).toBe('not_set_up');

    await dispatch.database.query(
      `UPDATE agent SET heartbeat_at = heartbeat_at - interval '60 s' WHERE id = $1`,
      [agent.agentId],
    );
    expect(await reasonOf(agent.printerId)).toBe('offline');
  });

  it.each([
    ['too_many_queues', Array.from({ length: 33 }, (_, i) => front({ queueName: `q${i}` }))],
    ['invalid_queue_name', [front({ queueName: '\u0000' })]],
    ['invalid_queue_name', [front(), front()]],
  ])('is refused for %s', async (code, queues) => {
    const agent = await enrol(bed);
    expect(await agent.beat({ queues })).toMatchObject({ code });
    expect(await reasonOf(agent.printerId)).toBe('offline');
  });

  it('raises the version only when the capabilities change', async () => {
    const agent = await enrol(bed);
    const versionAfter = async (change) => {
      await agent.beat({ queues: [front(change)] });
      return (await viewOf(agent.printerId)).capabilitiesVersion;
    };

    const first = await versionAfter({});
    expect(
      await versionAfter({ condition: PrinterCondition.OFFLINE, capabilities: undefined }),
    ).toBe(first);
    expect(await versionAfter({ supplies: [{ name: 'Black', percent: 3 }] })).toBe(first);
    expect(await versionAfter({ capabilities: { ...A4_ONLY, duplex: true } })).toBe(first + 1);
  });

  it('tells two copies of an agent from restarts', async () => {
    const [restarted, copied] = [await enrol(bed), await enrol(bed)];
    for (const processId of ['a', 'a', 'b', 'c', 'c']) await restarted.beat({ processId });
    for (const processId of ['a', 'b', 'a']) await copied.beat({ processId });

    await eventually(() =>
      expect(bed.events(AlertRaised, { kind: 'agent_duplicated' })).toMatchObject([
        { subject: copied.agentId, tenantId: 'tenant' },
      ]),
    );
  });
});

it('sells nothing and hands out no job in maintenance, and does both afterwards', async () => {
  const agent = await enrol(bed);
  const { printerId } = agent;
  const orderNo = await requestPrint(bed, dispatch, { printerId });
  const set = (maintenance: boolean, tenantId = 'tenant') =>
    bed.bus.call(Printers.setMaintenance, { printerId, tenantId, maintenance });

  expect(await set(true, 'other')).toMatchObject({ code: 'printer_not_found' });
  expect(await set(true)).toMatchObject({
    before: { maintenance: false },
    after: { maintenance: true, openJobs: 1 },
  });
  await agent.beat();
  expect(await reasonOf(printerId)).toBe('maintenance');
  expect(await agent.lease()).toBeUndefined();

  await set(false);
  await agent.beat();
  expect(await reasonOf(printerId)).toBeUndefined();
  expect(await agent.lease()).toMatchObject({ orderNo });
});

it('shuts the gate on a lease from before the maintenance', async () => {
  const agent = await enrol(bed);
  const { printerId } = agent;
  await requestPrint(bed, dispatch, { printerId });
  const { attemptId } = await agent.lease();

  await bed.bus.demand(Printers.setMaintenance, { printerId, maintenance: true });

  expect(await agent.passGate(attemptId)).toMatchObject({ code: 'printer_in_maintenance' });
});

it('keeps a paid job from a printer that no longer takes A4', async () => {
  const agent = await enrol(bed);
  const orderNo = await requestPrint(bed, dispatch, { printerId: agent.printerId });

  await agent.beat({ queues: [front({ capabilities: { ...A4_ONLY, papers: ['A3'] } })] });
  expect(await agent.lease()).toBeUndefined();
  await agent.beat();
  expect(await agent.lease()).toMatchObject({ orderNo });
});

it("lists a tenant's own agents and printers, page by page", async () => {
  const tenantId = 'listed';
  const [one, two] = [await enrol(bed, tenantId, 's1'), await enrol(bed, tenantId, 's2')];
  await bed.bus.demand(Enrolment.inviteAgent, {
    agentId: 'zz',
    tenantId,
    storeId: 's2',
    name: 'PC',
  });
  const supplies = [{ name: 'Black', percent: 40 }];
  await one.beat({ queues: [front({ supplies }), front({ queueName: 'spare' })] });
  const agents = async (more) =>
    (await bed.bus.demand(Printers.listAgents, { tenantId, limit: 10, ...more })).agents;
  const printers = async (more) =>
    (await bed.bus.demand(Printers.listPrinters, { tenantId, limit: 10, ...more })).printers;

  const [listed] = await agents({ storeId: 's1' });
  expect(listed).toMatchObject({
    state: AgentState.ONLINE,
    version: '1.2.3',
    link: AgentLink.LEAF,
  });
  expect(listed.queues.map(({ printerId }) => printerId)).toEqual([one.printerId, undefined]);
  expect(await printers({ storeId: 's1' })).toMatchObject([{ status: { supplies } }]);
  expect(await agents({ storeId: 's2' })).toMatchObject([
    { id: two.agentId, state: AgentState.OFFLINE },
    { id: 'zz', state: AgentState.INVITED },
  ]);
  for (const list of [agents, printers]) {
    const [first, ...rest] = await list({});
    expect(await list({ limit: 1 })).toMatchObject([{ id: first.id }]);
    expect((await list({ afterId: first.id })).map(({ id }) => id)).toEqual(
      rest.map(({ id }) => id),
    );
  }
  expect(await bed.bus.call(Printers.getAgent, { agentId: 'zz', tenantId: 'other' })).toMatchObject(
    {
      code: 'agent_not_found',
    },
  );
});
