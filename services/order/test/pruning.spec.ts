import { Orders } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { PruneQuotes } from '../src/quotes/prune-quotes.js';
import { customer, openShop, printer, type Shop } from './shop.js';

let shop: Shop;
beforeAll(async () => (shop = await openShop()));
beforeEach(() => shop.reset());
afterAll(() => shop.bed.close());

it('forgets a quote a week after it expired, and still knows the order made from it', async () => {
  const { bus } = shop.bed;
  const { app, database } = shop.service;
  const wanted = { customer, machineCode: printer.id, items: [{ documentId: 'd1', copies: 1 }] };
  const old = await bus.demand(Orders.createQuote, wanted);
  const recent = await bus.demand(Orders.createQuote, wanted);
  const purchase = { case: 'quoteId', value: old.id } as const;
  const place = () => bus.demand(Orders.placeOrder, { customer, idempotencyKey: 'key', purchase });
  const { orderNo } = await place();
  await database.query(
    `UPDATE quote SET expires_at = now() - interval '1 day' * CASE id WHEN $1 THEN 8 ELSE 6 END`,
    [old.id],
  );

  app.get(PruneQuotes).wake();

  await eventually(async () =>
    expect(await database.query('SELECT id FROM quote')).toEqual([{ id: recent.id }]),
  );
  expect(await place()).toMatchObject({ orderNo });
});
