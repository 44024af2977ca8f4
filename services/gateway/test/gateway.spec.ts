import jwt from 'jsonwebtoken';
import {
  FulfilmentState,
  MachineKind,
  Orders,
  Payments,
  PaymentState,
  PrintStage,
  Refusal,
  toTimestamp,
} from '#libs/contracts';
import { eventually } from '#test/eventually';
import { expectProblem } from '#test/problem';
import { TestBed } from '#test/service';
import { gateway } from '../src/index.js';

const SESSION_KEY = 'a1'.repeat(32);
const placeOrder = jest.fn(() => Refusal.conflict('machine_unavailable', 'It is jammed.'));
const createQuote = jest.fn(() => ({
  id: 'q',
  amountFen: 20,
  impressions: 1,
  expiresAt: toTimestamp(new Date(0)),
}));

let bed: TestBed;
let url: string;
let token: string;

beforeAll(async () => {
  bed = await TestBed.create();
  ({ url } = await bed.start(gateway, { PORT: '0', SESSION_KEY }));
  await bed.answer(Payments.identifyCustomer, ({ code, appId = 'wx1' }) => ({
    customer: { appId, openId: code },
  }));
  await bed.answer(Orders.placeOrder, placeOrder);
  await bed.answer(Orders.createQuote, createQuote);
  token = await logIn('alice');
});
beforeEach(() => jest.clearAllMocks());
afterAll(() => bed.close());

function post(path: string, body: unknown, headers: object = {}, base = url) {
  return fetch(`${base}${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${token}`, ...headers },
    body: JSON.stringify(body),
  });
}

async function logIn(code: string) {
  return (await (await post('/v1/sessions', { code, appId: null })).json()).token;
}

describe('a token', () => {
  it('is needed on every route but the login', async () => {
    const { paths } = await (await fetch(`${url}/docs-json`)).json();
    const routes = Object.entries<object>(paths)
      .flatMap(([path, methods]) => Object.keys(methods).map((method) => ({ path, method })))
      .filter(({ path }) => path !== '/v1/sessions');

    expect(routes).toHaveLength(10);
    for (const { path, method } of routes) {
      await expectProblem(
        fetch(`${url}${path.replace(/{\w+}/, 'x')}`, { method }),
        401,
        'token_missing',
      );
    }
  });

  const claims = { aud: 'wx1', sub: 'alice' };
  const key = Buffer.from(SESSION_KEY, 'hex');
  it.each([
    ['has expired', jwt.sign(claims, key, { expiresIn: -1 }), 'token_expired'],
    ['has another key', jwt.sign(claims, 'another key'), 'token_invalid'],
    ['has no signature', jwt.sign(claims, null, { algorithm: 'none' }), 'token_invalid'],
    ['is not a token', 'a.b.c', 'token_invalid'],
  ])('that %s is refused', async (_case, bad, code) => {
    await expectProblem(post('/v1/quotes', {}, { authorization: `Bearer ${bad}` }), 401, code);
  });

  it('alone says who the customer is', async () => {
    const response = await post('/v1/quotes', { machineCode: 'M', items: [{ documentId: 'd' }] });

    expect(await response.json()).toEqual({
      id: 'q',
      amountFen: 20,
      impressions: 1,
      expiresAt: '1970-01-01T00:00:00.000Z',
    });
    expect(createQuote.mock.calls).toMatchObject([
      [{ customer: { appId: 'wx1', openId: 'alice' }, items: [{ documentId: 'd', copies: 1 }] }],
    ]);
  });
});

describe('bad input names its cause and reaches no service', () => {
  const quote = (items: unknown) => ({ machineCode: 'M', items });
  it.each([
    ['/v1/sessions', {}, 'code is required'],
    ['/v1/sessions', { code: 5 }, 'code must be text'],
    ['/v1/sessions', { code: 'c', openid: 'bob' }, 'openid is not a known field'],
    ['/v1/documents', { name: ' ', sizeBytes: 1 }, 'name must be text'],
    ['/v1/documents', { name: 'a', sizeBytes: '1' }, 'sizeBytes must be a whole number'],
    ['/v1/documents', { name: 'a', sizeBytes: 1e300 }, 'sizeBytes must be a whole number'],
    ['/v1/documents/d/complete', { pages: 1 }, 'pages is not a known field'],
    ['/v1/quotes', quote(undefined), 'items is required'],
    ['/v1/quotes', quote([]), 'items must be a list of 1 to 20'],
    ['/v1/quotes', quote({ documentId: 'd' }), 'items must be a list'],
    ['/v1/quotes', quote([[]]), 'items must be a list'],
    ['/v1/quotes', quote([null]), 'items must be a list'],
    ['/v1/quotes', quote(Array(21).fill({ documentId: 'd' })), 'items must be a list'],
    [
      '/v1/quotes',
      quote([{ documentId: 'd', copies: 1.5 }]),
      'items.0.copies must be a whole number from 1 to 99',
    ],
    [
      '/v1/quotes',
      quote([{ documentId: 'd', colour: true }]),
      'items.0.colour is not a known field',
    ],
    ['/v1/orders/o/cancel', { refundFen: 1 }, 'refundFen is not a known field'],
    ['/v1/orders/o/reassign', {}, 'machineId is required'],
    ['/v1/orders/o/reassign', { machineId: ['m'] }, 'machineId must be text'],
    ['/v1/orders', {}, 'either quoteId, or machineCode with offerId'],
    ['/v1/orders', { quoteId: 'q', expectedPriceFen: 20 }, 'go with offerId'],
    ['/v1/orders', { machineCode: 'M', offerId: 'o', expectedCoins: 0 }, 'expectedCoins must be'],
    ['/v1/orders', { machineCode: 'M', offerId: 'o', expectedPriceFen: '1' }, 'PriceFen must be'],
    ['/v1/orders', { machineCode: 'M' }, 'either quoteId'],
    ['/v1/orders', { quoteId: 'q', machineCode: 'M', offerId: 'o' }, 'either quoteId'],
    [
      '/v1/orders',
      { machineCode: 'M', offerId: 'o', amountFen: 1 },
      'amountFen is not a known field',
    ],
  ])('%s with %j', async (path, body, cause) => {
    await expectProblem(
      post(path, body, { 'idempotency-key': 'k' }),
      400,
      'invalid_request',
      cause,
    );
    expect(placeOrder).not.toHaveBeenCalled();
    expect(createQuote).not.toHaveBeenCalled();
  });

  it.each([[{}], [{ 'idempotency-key': '' }], [{ 'idempotency-key': 'k'.repeat(129) }]])(
    'an order with the headers %j',
    async (headers) => {
      await expectProblem(
        post('/v1/orders', { quoteId: 'q' }, headers),
        400,
        'invalid_idempotency_key',
      );
      expect(placeOrder).not.toHaveBeenCalled();
    },
  );
});

describe('a print', () => {
  const customer = { appId: 'wx1', openId: 'alice' };
  const progress = {
    jobsAhead: 2,
    printed: 0,
    holdup: 'no_paper',
    cancellable: true,
    reassignable: false,
  };
  const order = {
    orderNo: 'SV1',
    kind: MachineKind.PRINTER,
    payment: PaymentState.PAID,
    fulfilment: FulfilmentState.IN_PROGRESS,
    createdAt: toTimestamp(new Date(0)),
    expiresAt: toTimestamp(new Date(0)),
  };
  const get = async (path: string) =>
    (await fetch(`${url}${path}`, { headers: { authorization: `Bearer ${token}` } })).json();

  it("shows its printer's capabilities, its progress and its spares", async () => {
    const capabilities = { papers: ['A4'], colour: false, duplex: true };
    const spares = [{ machineId: 'm2', name: 'By the door' }];
    const holdupMessage = 'The printer is waiting for paper.';
    await bed.answer(Orders.describeMachine, () => ({ kind: order.kind, capabilities }));
    await bed.answer(Orders.listSpares, () => ({ spares }));
    await bed.answer(Orders.getOrder, () => ({
      order: { ...order, holdupMessage, progress: { ...progress, stage: PrintStage.QUEUED } },
    }));

    expect((await get('/v1/machines/M')).capabilities).toEqual(capabilities);
    expect((await get('/v1/orders/SV1')).progress).toEqual({
      ...progress,
      stage: 'queued',
      holdupMessage,
    });
    expect(await get('/v1/orders/SV1/spares')).toEqual({ spares });
  });

  it.each([
    ['cancel', Orders.cancelOrder, undefined],
    ['cancel', Orders.cancelOrder, {}],
    ['reassign', Orders.reassignOrder, { machineId: 'm2' }],
  ])('answers %s with the order, for the customer of the token', async (verb, call, body) => {
    const asked = jest.fn(() => ({ order }));
    await bed.answer(call, asked);

    const response = await post(`/v1/orders/SV1/${verb}`, body);

    expect(response.status).toBe(200);
    const reply = await response.json();
    expect(reply).toMatchObject({ orderNo: 'SV1', fulfilment: 'in_progress' });
    expect(reply).not.toHaveProperty('progress');
    expect(asked.mock.calls).toMatchObject([[{ customer, orderNo: 'SV1', ...body }]]);
  });
});

it("passes on a service's refusal, and says so when a service is away", async () => {
  const headers = { 'idempotency-key': 'k' };
  await expectProblem(
    post('/v1/orders', { quoteId: 'q' }, headers),
    409,
    'machine_unavailable',
    'It is jammed.',
  );
  await expectProblem(post('/v1/documents/d/complete', {}), 503, 'service_unavailable');
});

it('limits each customer over all routes, and strangers by their real address', async () => {
  const limited = await bed.start(gateway, { PORT: '0', SESSION_KEY, RATE_LIMIT_PER_MINUTE: '2' });
  const ask = (path: string, bearer: string, headers = {}) =>
    post(path, {}, { authorization: `Bearer ${bearer}`, ...headers }, limited.url);

  expect((await ask('/v1/quotes', token)).status).toBe(400);
  expect((await ask('/v1/documents', token)).status).toBe(400);
  const refused = await ask('/v1/orders', token);
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
  await expectProblem(refused, 429, 'rate_limited', '2 requests a minute');
  expect((await ask('/v1/quotes', await logIn('bob'))).status).toBe(400);

  const statuses = [];
  for (const n of [1, 2, 3]) {
    statuses.push(
      (await ask('/v1/quotes', `guess${n}`, { 'x-forwarded-for': `192.0.2.${n}` })).status,
    );
  }
  expect(statuses).toEqual([401, 401, 429]);
});

it('stays up while NATS is down, and serves again when it is back', async () => {
  await bed.hub.pause();
  await expectProblem(post('/v1/sessions', { code: 'c' }), 503, 'service_unavailable');
  expect((await fetch(`${url}/healthz`)).status).toBe(200);

  await bed.hub.resume();
  await eventually(async () =>
    expect((await post('/v1/sessions', { code: 'c' })).status).toBe(201),
  );
});
