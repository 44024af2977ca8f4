import {
  AlertRaised,
  Enrolment,
  PrintCancelRequested,
  PrinterCondition,
  Printers,
  toDate,
} from '#libs/contracts';
import { expectAlerts } from '#test/alerts';
import { EAGER_SWEEPS, type RunningService, TestBed } from '#test/service';
import {
  ended,
  enrol,
  front,
  printing,
  printRequest,
  requestPrint,
  startDispatch,
} from './fixtures.js';

const GRACE_MS = 600;
const SETTINGS = { ...EAGER_SWEEPS, AGENT_OFFLINE_MS: '60000', OFFLINE_GRACE_MS: String(GRACE_MS) };

let bed: TestBed;
let replicas: RunningService[];
const startReplicas = async () => {
  replicas = [await startDispatch(bed, SETTINGS), await startDispatch(bed, SETTINGS)];
};
beforeAll(async () => {
  bed = await TestBed.create();
  await startReplicas();
});
afterAll(() => bed.close());

const expectSaid = (subject: string, expected: string[]) =>
  expectAlerts(bed, 'print-dispatch', subject, expected);

const saying = (condition: PrinterCondition) => ({ queues: [front({ condition })] });

const fallSilent = ({ agentId }: { agentId: string }) =>
  replicas[0].database.query(
    `UPDATE agent SET heartbeat_at = now() - interval '1 h' WHERE id = $1`,
    [agentId],
  );

async function startPrinting() {
  const agent = await enrol(bed);
  await agent.beat();
  const orderNo = await requestPrint(bed, replicas[0], { printerId: agent.printerId });
  const { attemptId } = await agent.lease();
  await agent.passGate(attemptId);
  return { ...agent, orderNo, attemptId };
}

it("tells each of a printer's faults once, and ends it on recovery or in maintenance", async () => {
  const agent = await enrol(bed);
  const { printerId } = agent;
  await agent.beat(saying(PrinterCondition.NO_PAPER));
  await expectSaid(printerId, ['+printer_no_paper']);
  expect(bed.events(AlertRaised, { subject: printerId })).toMatchObject([
    { tenantId: 'tenant', storeId: 'store', deviceId: printerId, since: expect.anything() },
  ]);

  await agent.beat(saying(PrinterCondition.NO_PAPER));
  await agent.beat();
  const earlier = ['+printer_no_paper', '-printer_no_paper'];
  await expectSaid(printerId, earlier);

  await agent.beat(saying(PrinterCondition.OFFLINE));
  await expectSaid(printerId, [...earlier, '+printer_offline']);
  await bed.bus.demand(Printers.setMaintenance, { printerId, maintenance: true });
  await expectSaid(printerId, [...earlier, '+printer_offline', '-printer_offline']);
});

it('tells of a silent agent and not of its printers, and waits again after an outage', async () => {
  const [told, untold] = [await enrol(bed), await enrol(bed)];
  for (const agent of [told, untold]) await agent.beat();
  await fallSilent(told);
  await expectSaid(told.agentId, ['+agent_offline']);

  for (const replica of replicas) await replica.stop();
  const backAtMs = Date.now();
  replicas = [await startDispatch(bed, SETTINGS)];
  await fallSilent(untold);
  await expectSaid(untold.agentId, ['+agent_offline']);
  const [alert] = bed.events(AlertRaised, { subject: untold.agentId });
  expect(toDate(alert.raisedAt).getTime()).toBeGreaterThanOrEqual(backAtMs + GRACE_MS);

  await told.beat();
  await bed.bus.demand(Enrolment.revokeAgent, { agentId: untold.agentId });
  for (const { agentId, printerId } of [told, untold]) {
    await expectSaid(agentId, ['+agent_offline', '-agent_offline']);
    await expectSaid(printerId, []);
  }
});

it("lets a stalled job speak for its printer, until the job has gone and the jam hasn't", async () => {
  const { printerId, attemptId, ...agent } = await startPrinting();
  await agent.beat(saying(PrinterCondition.JAM));
  await agent.report(attemptId, printing(1, PrinterCondition.JAM));
  await expectSaid(printerId, ['+print_stalled']);
  await agent.report(attemptId, printing(2));
  const earlier = ['+print_stalled', '-print_stalled'];
  await expectSaid(printerId, earlier);

  await agent.report(attemptId, printing(2, PrinterCondition.JAM));
  await agent.report(attemptId, ended(2));

  await expectSaid(printerId, [...earlier, ...earlier, '+printer_jam']);
});

it.each(['closed', 'reprinted'])(
  'clears the doubt about an order that staff have %s',
  async (how) => {
    const { printerId, attemptId, orderNo, ...agent } = await startPrinting();
    await agent.report(attemptId, { case: 'unknown', value: { reason: 'The power failed' } });
    await expectSaid(orderNo, ['+print_uncertain']);

    const request = printRequest({ printerId, orderNo });
    if (how === 'closed') await bed.send(PrintCancelRequested, { request, letFinish: false });
    else await requestPrint(bed, replicas[0], { ...request, round: 2 });

    await expectSaid(orderNo, ['+print_uncertain', '-print_uncertain']);
  },
);
