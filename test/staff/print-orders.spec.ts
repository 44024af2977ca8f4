import {
  Documents,
  Orders,
  Payments,
  PaymentSucceeded,
  PrintAgent,
  toTimestamp,
} from '#libs/contracts';
import { eventually } from '#test/eventually';
import { problem } from '../../services/admin/test/office.js';
import { order } from '../../services/order/src/index.js';
import { openPrintOffice, type PrintOffice } from './print-office.js';

// What staff's changes and decisions do to real quotes, orders and jobs. Every file has five sides.

const customer = { appId: 'wx-north', openId: 'alice' };
const grounds = { reason: 'The customer called', evidence: 'Counted the tray' };

let office: PrintOffice;
beforeAll(async () => {
  office = await openPrintOffice();
  const { bed } = office;
  await bed.start(order);
  const file = (skip: number) => ({ fileId: `from-${skip}`, sha256: 'ab', impressions: 5 - skip });
  await bed.answer(Documents.composePrintFile, () => file(0));
  await bed.answer(Documents.cutPrintFile, ({ skip }) => file(skip));
  await bed.answer(Documents.holdPrintFile, () => ({}));
  await bed.answer(Payments.prepay, () => ({ payParams: { package: 'prepay_id=1' } }));
});
afterAll(() => office.bed.close());

function quote({ code }) {
  const items = [{ documentId: 'document', copies: 1 }];
  return office.bed.bus.call(Orders.createQuote, { customer, machineCode: code, items });
}

function place({ id }) {
  const purchase = { case: 'quoteId', value: id } as const;
  return office.bed.bus.call(Orders.placeOrder, { customer, idempotencyKey: id, purchase });
}

/** A paid order of which the printer has counted two sides. */
async function midPrint() {
  const { store, agent, printer } = await office.readyPrinter();
  const { orderNo, amountFen } = await place(await quote(printer));
  const payment = { orderNo, amountFen, tenantId: 'north', transactionId: orderNo };
  await office.bed.send(PaymentSucceeded, { ...payment, paidAt: toTimestamp(new Date()) });

  const attempt = { attemptId: (await nextLease(agent)).attemptId, processId: 'first' };
  await agent.call(PrintAgent.passGate, attempt);
  const report = { case: 'printing', value: { impressions: 2 } };
  const keepPrinting = () => agent.call(PrintAgent.reportAttempt, { ...attempt, report });
  expect(await keepPrinting()).toMatchObject({ stop: false });
  return { store, agent, printer, orderNo, path: `orders/${orderNo}`, keepPrinting };
}

function nextLease(agent) {
  return eventually(async () => {
    const { lease } = await agent.lease('front');
    expect(lease).toBeDefined();
    return lease;
  });
}

it('charges a new price for new quotes only', async () => {
  const { printer } = await office.readyPrinter();
  const open = await quote(printer);

  await office.north.put(`${printer.path}/price`, { sidePriceFen: 30 });

  expect(await place(open)).toMatchObject({ amountFen: 100 });
  expect(await place(await quote(printer))).toMatchObject({ amountFen: 150 });
});

it('holds an open quote during maintenance, and voids it with a move', async () => {
  const { store, printer } = await office.readyPrinter();
  const [held, voided] = [await quote(printer), await quote(printer)];

  await office.north.put(`${printer.path}/maintenance`, { maintenance: true });
  expect(await place(held)).toMatchObject({ code: 'machine_unavailable', reason: 'maintenance' });
  await office.north.put(`${printer.path}/maintenance`, { maintenance: false });
  expect(await place(held)).toMatchObject({ amountFen: 100 });

  const agent = await store.addAgent();
  await agent.beat();
  await office.north.put(`${printer.path}/binding`, { agentId: agent.id, queueName: 'front' });
  expect(await place(voided)).toMatchObject({ code: 'printer_changed' });
});

it('shows progress, and has a refund in mid-print stop the job', async () => {
  const { path, keepPrinting } = await midPrint();
  expect((await office.north.get(path)).body).toMatchObject({
    progress: { stage: 'printing', printed: 2 },
    print: {
      paper: 'A4',
      colour: false,
      duplex: false,
      lines: [{ impressions: 5, amountFen: 100 }],
    },
    actions: ['refund'],
  });

  expect((await office.north.confirm(`${path}/refund`, grounds)).body).toMatchObject({
    refundFen: 100,
  });

  await eventually(async () => expect(await keepPrinting()).toMatchObject({ stop: true }));
});

it("reprints the missing sides once a revoked agent's printer has another", async () => {
  const { store, agent: old, printer, orderNo, path } = await midPrint();
  const [retry, body] = [`${path}/retry`, { ...grounds, delivered: 3 }];
  expect(await office.north.post(retry, body)).toEqual(problem(409, 'order_not_in_review'));

  await office.north.confirm(`${old.path}/revoke`);
  await eventually(async () => {
    expect(await office.north.post(retry, body)).toEqual(problem(409, 'machine_unavailable'));
  });
  const agent = await store.addAgent();
  await agent.beat();
  await office.north.put(`${printer.path}/binding`, { agentId: agent.id, queueName: 'front' });

  expect(await office.south.post(retry, body)).toEqual(problem(404, 'order_not_found'));
  expect(await office.north.post(retry, { ...body, delivered: 1 })).toEqual(
    problem(400, 'invalid_count', '2 are already counted'),
  );
  expect((await office.north.confirm(retry, body)).status).toBe(200);

  expect(await nextLease(agent)).toMatchObject({
    orderNo,
    impressions: 2,
    downloadUrl: expect.stringContaining('from-3'),
  });
  expect(await office.north.auditOf(orderNo)).toMatchObject([
    { action: 'order.retry', reason: grounds.reason, after: { round: 2, delivered: 3 } },
  ]);
});
