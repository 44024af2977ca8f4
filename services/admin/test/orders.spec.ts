import {
  FulfilmentState,
  MachineKind,
  Orders,
  PaidWith,
  PaymentState,
  PurchaseKind,
  recordsOf,
  Refusal,
  Settlement,
  STATEFUL_SERVICES,
} from '#libs/contracts';
import { type Office, openOffice, problem } from './office.js';

const ORDER_NO = 'A'.repeat(22);
const PATH = `orders/${ORDER_NO}`;
const EARNINGS = [
  { beneficiary: 'city', name: '市代理', amountFen: 300, reversedFen: 30 },
  { beneficiary: 'operator', name: 'Operator', amountFen: 700, reversedFen: 70 },
];

const time = (seconds: number, micros = 0) => ({ seconds: BigInt(seconds), nanos: micros * 1_000 });
const step = (name: string, at = time(1)) => ({ at, name, detail: `About ${name}` });

let office: Office;
let fulfilment: FulfilmentState;
let steps;
beforeAll(async () => {
  office = await openOffice();
});
afterAll(() => office.bed.close());

beforeEach(async () => {
  const { bed } = office;
  fulfilment = FulfilmentState.DELIVERED;
  steps = {
    order: [step('placed', time(9)), step('completed', time(10, 300))],
    payment: [step('paid', time(9, 900_000))],
    'device-command': [step('sent', time(10, 100)), step('receipt', time(10, 100))],
    settlement: [step('earnings_booked', time(10, 400))],
    'print-dispatch': [step('noted', time(10, 200))],
  };
  for (const service of STATEFUL_SERVICES.filter((name) => name !== 'admin')) {
    await bed.answer(recordsOf(service).listSteps, ({ orderNo }) => ({
      steps: (orderNo === ORDER_NO && steps[service]) || [],
    }));
  }
  await bed.answer(Settlement.listEarnings, () => ({ earnings: EARNINGS }));
  await bed.answer(Orders.inspectOrder, ({ orderNo, tenantId = 'north' }) => {
    if (orderNo !== ORDER_NO || tenantId !== 'north') {
      return Refusal.notFound('order_not_found', 'There is no such order.');
    }
    const order = {
      orderNo,
      kind: MachineKind.ARCADE,
      purchase: PurchaseKind.COINS,
      paidWith: PaidWith.WECHAT,
      machineName: 'Claw',
      payment: PaymentState.PAID,
      fulfilment,
      amountFen: 1_000,
      refundedFen: 0,
      ordered: 10,
      delivered: 10,
      createdAt: time(9),
      expiresAt: time(900),
    };
    const grounds = { staffId: 's1', staffName: 'Owner', reason: 'Stuck', evidence: 'Photo' };
    const effect = { before: { amountFen: 1_000 }, after: { amountFen: 900 } };
    const reversals = [{ reversalNo: 'V1', grounds, effect, at: time(11) }];
    const refundable = effect.after;
    return { order, round: 1, lossFen: 0, actions: [], decisions: [], refundable, reversals };
  });
});

it('shows the order, its earnings, and all steps in order to the microsecond', async () => {
  const { body } = await office.north.get(PATH);
  expect(body).toMatchObject({ payment: 'paid', fulfilment: 'delivered', unavailable: [] });
  expect(body.earnings).toEqual(EARNINGS);
  expect(body.timeline.map(({ step }) => step).join(' ')).toBe(
    'placed paid sent receipt noted completed earnings_booked',
  );
  expect(body.timeline[1]).toEqual({
    at: '1970-01-01T00:00:09.900Z',
    service: 'payment',
    step: 'paid',
    detail: 'About paid',
  });
});

it("is found by a platform admin, and not by another tenant's owner", async () => {
  expect((await office.platform.get(PATH)).status).toBe(200);
  expect(await office.south.get(PATH)).toEqual(problem(404, 'order_not_found'));
});

it('shows no earnings as an empty list when settlement says so', async () => {
  await office.bed.answer(Settlement.listEarnings, () => ({ earnings: [] }));
  expect((await office.north.get(PATH)).body).toMatchObject({ earnings: [], unavailable: [] });
});

it('names services that are down or refuse, and shows the rest', async () => {
  await office.bed.silence(recordsOf('payment').listSteps);
  await office.bed.answer(recordsOf('document').listSteps, () =>
    Refusal.unavailable('overloaded', 'Busy.'),
  );
  const { body } = await office.north.get(PATH);
  expect(body).toMatchObject({ unavailable: ['document', 'payment'], earnings: EARNINGS });
  expect(body.timeline).toHaveLength(6);
});

it.each([
  ['earnings', Settlement.listEarnings],
  ['steps', recordsOf('settlement').listSteps],
])("shows earnings as null without settlement's %s", async (_name, call) => {
  await office.bed.silence(call);
  expect((await office.north.get(PATH)).body).toMatchObject({
    earnings: null,
    unavailable: ['settlement'],
  });
});

it('has the step of earnings that are booked while it asks', async () => {
  steps.settlement = [];
  await office.bed.answer(Settlement.listEarnings, async () => {
    // A round trip, during which a question for the steps would be answered if it had been sent.
    await office.bed.bus.call(recordsOf('admin').listSteps, { orderNo: ORDER_NO });
    steps.settlement = [step('earnings_booked', time(11))];
    return { earnings: EARNINGS };
  });
  const { body } = await office.north.get(PATH);
  expect(body.earnings).toEqual(EARNINGS);
  expect(body.timeline.at(-1).step).toBe('earnings_booked');
});

it('shows no earnings beside a state from before they were earned', async () => {
  fulfilment = FulfilmentState.IN_PROGRESS;
  await office.bed.answer(Settlement.listEarnings, () => {
    fulfilment = FulfilmentState.DELIVERED;
    return { earnings: EARNINGS };
  });
  const { body } = await office.north.get(PATH);
  expect(body).toMatchObject({ fulfilment: 'delivered', earnings: EARNINGS });
});

it('answers 503, not 404, while the order service is down', async () => {
  await office.bed.silence(Orders.inspectOrder);
  expect(await office.north.get(PATH)).toEqual(problem(503, 'service_unavailable'));
});

describe('refunding a finished order', () => {
  const path = `${PATH}/refund-delivered`;
  const body = { reason: 'Stuck', evidence: 'Photo', amountFen: 300 };
  let chargedFen, reversed;

  beforeEach(async () => {
    chargedFen = 1_000;
    reversed = [];
    await office.bed.answer(Orders.previewReversal, ({ proposal }) => {
      if (proposal.tenantId === 'south') return Refusal.notFound('order_not_found', 'No.');
      const after = { amountFen: chargedFen - proposal.amountFen };
      return { tenantId: 'north', effect: { before: { amountFen: chargedFen }, after } };
    });
    await office.bed.answer(Orders.reverseOrder, (request) => (reversed.push(request), {}));
  });

  it('is shown on the order, with what is left', async () => {
    expect((await office.north.get(PATH)).body).toMatchObject({
      purchase: 'coins',
      paidWith: 'wechat',
      refundable: { amountFen: 900, coins: 0 },
      reversals: [{ reversalNo: 'V1', staffName: 'Owner', evidence: 'Photo', refundFen: 100 }],
    });
  });

  it('passes on the effect that was confirmed, and is audited', async () => {
    const effect = { before: { amountFen: 1_000 }, after: { amountFen: 700 } };
    expect((await office.north.confirm(path, body)).body).toMatchObject({
      ...effect,
      refundFen: 300,
    });
    expect(reversed).toMatchObject([
      {
        proposal: { orderNo: ORDER_NO, tenantId: 'north', amountFen: 300 },
        expected: effect,
        grounds: { staffId: 'north-owner', reason: 'Stuck', evidence: 'Photo' },
      },
    ]);
    expect(await office.north.auditOf(ORDER_NO)).toMatchObject([
      { action: 'order.refund_delivered', ...effect },
    ]);
  });

  it('does nothing for another tenant, bad input, or a charge that has changed', async () => {
    expect(await office.south.post(path, body)).toEqual(problem(404, 'order_not_found'));
    for (const bad of [{ amountFen: 0 }, { coins: 1.5 }, { evidence: undefined }]) {
      expect(await office.north.post(path, { ...body, ...bad })).toEqual(
        problem(400, 'invalid_request', Object.keys(bad)[0]),
      );
    }
    const confirmed = await office.north.prepare(path, body);
    chargedFen = 900;
    expect(await office.north.post(path, confirmed)).toEqual(problem(409, 'confirmation_mismatch'));
    expect(reversed).toEqual([]);
  });
});
