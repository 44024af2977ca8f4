import { addDays, lastBilledDay, startOfDay } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { Client, problem } from '../../../services/admin/test/office.js';
import { balances, door, made, owner, stack, today } from './business-day.js';

it('reconciles past days by itself, with no false alarm for orders across midnight', async () => {
  const later = lastBilledDay(new Date());
  const midnightMs = startOfDay(later).getTime();
  const [, skewed] = await door.copyOrders(
    [
      // Refunded after midnight; and paid before it by our record, but after it by the bill.
      { orderNo: made.jammed, from: new Date(midnightMs - 1) },
      { orderNo: made.jammed, from: new Date(midnightMs - 500), skewMs: 1_000 },
    ],
    async () => {
      const old = stack.currentPids().sandbox;
      process.kill(old, 'SIGTERM');
      await eventually(() => expect(stack.currentPids().sandbox ?? old).not.toBe(old));
      await eventually(() => stack.sandbox.faults());
    },
  );

  const clean = { complete: true, bill: 'final', orders: 2, differenceCount: 0 };
  await eventually(async () => {
    expect((await owner.get('reconciliations')).body.items.slice(-2)).toMatchObject([
      { date: later, ...clean },
      { date: addDays(later, -1), ...clean },
    ]);
  });
  expect((await owner.get(`differences?orderNo=${skewed}`)).body.items).toEqual([]);
  expect(await balances(skewed)).toMatchObject({ fees: 3 });
});

it('refuses what it cannot reconcile, and says why', async () => {
  const reconcile = (body: object) => owner.post('reconciliations', body);
  const platform = new Client(stack.adminUrl, stack.platformToken);

  expect(await reconcile({ date: '2026/12/1' })).toEqual(
    problem(400, 'invalid_date', 'YYYY-MM-DD'),
  );
  expect(await reconcile({ date: addDays(today, 2) })).toEqual(
    problem(400, 'invalid_date', 'not begun'),
  );
  expect(await reconcile({ date: addDays(today, -200) })).toEqual(
    problem(409, 'bill_refused', 'months ago'),
  );
  expect(await platform.post('reconciliations', { date: today })).toEqual(
    problem(400, 'invalid_request', 'tenantId'),
  );

  await platform.put('tenants/other', { name: 'Other' });
  expect(await reconcile({ date: today, tenantId: 'other' })).toEqual(
    problem(404, 'tenant_not_found'),
  );
  expect(
    (await platform.post('reconciliations', { date: today, tenantId: 'other' })).body,
  ).toMatchObject({
    bill: 'none',
    orders: 0,
  });
});
