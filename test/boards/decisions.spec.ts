import { eventually } from '#test/eventually';
import { problem } from '../../services/admin/test/office.js';
import { ALL_REFUNDED, ALL_SHARED, UNTOUCHED, useVenue } from './venue.js';

const venue = useVenue({ COMMAND_RETRY_MS: '200' });
const grounds = { reason: '顾客投诉', evidence: 'The counter went from 120 to 126' };

/** By default, an order whose board lost power after counting 4 coins. */
async function inReview(code = 'unknown', n = 4) {
  const board = await venue.arcade.scripted();
  await venue.install(board.imei);
  const orderNo = await venue.buy(board.imei);
  const { id } = await board.expect('dispense');
  await board.receipt(id, code, n);
  await venue.expectOrder(orderNo, { fulfilment: 'review' });
  return { board, id, orderNo, path: (action: string) => `orders/${orderNo}/${action}` };
}

it('shows the effect first, then records who, why, both states and the evidence', async () => {
  const { orderNo, path } = await inReview();
  const body = { ...grounds, delivered: 6 };
  const before = { payment: 'paid', fulfilment: 'review', round: 1, delivered: 0 };
  const after = { payment: 'refunding', fulfilment: 'partial', round: 1, delivered: 6 };
  const effect = { before, after, refundFen: 400, lossFen: 0 };

  const asked = await venue.owner.post(path('complete'), body);
  expect(asked).toMatchObject({ status: 428, body: { effect } });
  expect(await venue.money(orderNo)).toEqual(UNTOUCHED);
  const { confirmation } = asked.body;
  const done = await venue.owner.post(path('complete'), { ...body, confirmation });
  expect(done).toMatchObject({ status: 200, body: effect });

  const decision = { action: 'complete', staffId: 'tenant-1-owner', ...grounds, before, after };
  await venue.expectOrder(orderNo, { actions: [], decisions: [decision] });
  expect(await venue.owner.auditOf(orderNo)).toMatchObject([
    {
      action: 'order.complete',
      staff: { id: 'tenant-1-owner' },
      reason: grounds.reason,
      outcome: 'succeeded',
      before,
      after: { ...after, evidence: grounds.evidence },
    },
  ]);
  const earned = { district: 180, operator: 420 };
  expect(await venue.money(orderNo)).toEqual({ refunds: [400], settlements: 1, earned });
});

it.each([
  ['refund', {}, { payment: 'refunding', fulfilment: 'failed', round: 1, delivered: 0 }],
  ['retry', { delivered: 4 }, { payment: 'paid', fulfilment: 'in_progress', round: 2 }],
])('records the same of a %s', async (action, more, after) => {
  const { orderNo, path } = await inReview();
  await venue.owner.confirm(path(action), { ...grounds, ...more });

  expect(await venue.owner.auditOf(orderNo)).toMatchObject([
    {
      action: `order.${action}`,
      staff: { id: 'tenant-1-owner' },
      ...grounds,
      outcome: 'succeeded',
      before: { payment: 'paid', fulfilment: 'review', round: 1 },
      after,
    },
  ]);
});

it('retries only what is still owed, and never what the board has counted', async () => {
  const { board, id, orderNo, path } = await inReview();
  const tooFew = await venue.owner.post(path('retry'), { ...grounds, delivered: 3 });
  expect(tooFew).toEqual(problem(400, 'invalid_count', '4 are already counted'));
  await venue.owner.confirm(path('retry'), { ...grounds, delivered: 5 });

  const next = await eventually(() => {
    const latest = board.received('dispense').at(-1)!;
    expect(latest.id).not.toBe(id);
    return latest;
  });
  expect(next.n).toBe(5);
  await board.receipt(next.id, 'ok', 5);
  await venue.expectOrder(orderNo, { fulfilment: 'delivered', delivered: 10 });
  expect(await venue.money(orderNo)).toEqual(ALL_SHARED);
});

it.each([
  ['ok', 11, 'nothing_to_retry', 1_000],
  ['busy', 2, 'machine_unanswered', 200],
])('allows no retry after the illegal %s with %d coins', async (code, n, refusal, lossFen) => {
  const { path } = await inReview(code, n);
  const retry = await venue.owner.post(path('retry'), { ...grounds, delivered: 2 });
  expect(retry).toEqual(problem(409, refusal));
  expect((await venue.owner.post(path('refund'), grounds)).body.effect).toMatchObject({ lossFen });
});

it('allows no retry once the board has gone back on a lower count', async () => {
  const { board, id, orderNo, path } = await inReview();
  await board.receipt(id, 'ok', 10);

  await venue.expectOrder(orderNo, { fulfilment: 'review', actions: ['complete', 'refund'] });
  const retry = await venue.owner.post(path('retry'), { ...grounds, delivered: 4 });
  expect(retry).toEqual(problem(409, 'nothing_to_retry'));
});

it('shows the loss when a board claims coins after its cancellation was refunded', async () => {
  const board = await venue.arcade.scripted();
  await venue.install(board.imei);
  const orderNo = await venue.buy(board.imei);
  const { id } = await board.expect('dispense');
  await board.receipt(id, 'cancelled', 0);
  await venue.expectOrder(orderNo, { fulfilment: 'failed' });
  await board.receipt(id, 'ok', 10);

  await venue.expectOrder(orderNo, { fulfilment: 'failed', lossFen: 1_000 });
  await venue.expectAlert(orderNo, 'output_unpaid');
  expect(await venue.money(orderNo)).toEqual(ALL_REFUNDED);
});

it('carries out one of several decisions that are confirmed at once', async () => {
  const { orderNo, path } = await inReview();
  const paths = ['refund', 'complete', 'refund', 'complete'].map(path);
  const bodies = await Promise.all(paths.map((one) => venue.owner.prepare(one, grounds)));
  const replies = await Promise.all(paths.map((one, i) => venue.owner.post(one, bodies[i])));

  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  const { decisions } = await venue.expectOrder(orderNo, { decisions: [{}] });
  const expected = decisions[0].action === 'refund' ? ALL_REFUNDED : ALL_SHARED;
  expect(await venue.money(orderNo)).toEqual(expected);
});

it('refuses a confirmation once a receipt has changed what it would do', async () => {
  const board = await venue.arcade.scripted();
  await venue.install(board.imei);
  const orderNo = await venue.buy(board.imei);
  const { id } = await board.expect('dispense');
  const body = await venue.owner.prepare(`orders/${orderNo}/refund`, grounds);
  await board.receipt(id, 'unknown', 9);
  await venue.expectOrder(orderNo, { fulfilment: 'review' });

  const reply = await venue.owner.post(`orders/${orderNo}/refund`, body);
  expect(reply).toEqual(problem(409, 'confirmation_mismatch'));
  expect(await venue.money(orderNo)).toEqual(UNTOUCHED);
});

it.each([
  ['complete', {}],
  ['refund', {}],
  ['retry', { delivered: 4 }],
])(
  "answers %s for another tenant's order as for none, and needs evidence",
  async (action, more) => {
    const { orderNo, path } = await inReview();
    const body = { ...grounds, ...more };
    const notFound = problem(404, 'order_not_found');
    expect(await venue.stranger.post(path(action), body)).toEqual(notFound);
    expect(await venue.owner.post(`orders/nothing/${action}`, body)).toEqual(notFound);
    for (const evidence of [undefined, ' ']) {
      const reply = await venue.owner.post(path(action), { ...body, evidence });
      expect(reply).toEqual(problem(400, 'invalid_request', 'evidence'));
    }
    await venue.expectOrder(orderNo, { fulfilment: 'review', decisions: [] });
  },
);
