import { unzipSync } from 'fflate';
import { addDays, Books, OrderCompleted, startOfDay, toTimestamp } from '#libs/contracts';
import type { Sql } from '#libs/messaging';
import { eventually } from '#test/eventually';
import { problem } from '../../services/admin/test/office.js';
import { openDifferences } from '../../services/settlement/src/differences/difference.queries.js';
import { finding } from '../../services/settlement/src/differences/kinds.rules.js';
import { post } from '../../services/settlement/src/ledger/post.js';
import { transfer } from '../../services/settlement/src/ledger/posting.rules.js';
import { pageOfRuns, recordRun } from '../../services/settlement/src/reconciliation/run.queries.js';
import {
  type BookOffice,
  monthsAgo,
  openBookOffice,
  startOf,
  sumOf,
  today,
} from './book-office.js';

let office: BookOffice;
beforeAll(async () => {
  office = await openBookOffice();
});
afterAll(() => office.bed.close());

const [NOW, M1, M2, M3, M4] = [0, 1, 2, 3, 4].map(monthsAgo);
const BALANCE = 'resellers/city/balance';

function untilWaiting(sql: Sql, lockType: 'relation' | 'advisory') {
  const waiters = `SELECT FROM pg_locks JOIN pg_database ON oid = database
    WHERE locktype = $1 AND NOT granted AND datname = current_database()`;
  return eventually(async () => expect(await sql.query(waiters, [lockType])).not.toEqual([]));
}

describe('closing', () => {
  it('goes in order, after the end of the month, and once', async () => {
    const books = await office.openBooks();
    await books.sell(M4, 1_000);
    await books.sell(M2, 500);

    expect(await books.close(NOW)).toEqual(problem(409, 'month_not_ended'));
    expect(await books.close(M2)).toEqual(problem(409, 'earlier_month_open', M4));
    expect(await books.close('2026-13')).toEqual(problem(400, 'invalid_month'));
    expect((await books.close(M4)).body).toMatchObject({ month: M4, lineCount: 3 });
    expect((await books.close(M2)).status).toBe(200);
    expect(await books.close(M2)).toEqual(problem(409, 'month_closed', 'already closed'));
    expect(await books.close(M3)).toEqual(problem(409, 'month_closed'));

    expect((await books.lines('months?limit=2')).map((m) => [m.month, m.provisional])).toEqual([
      ...[NOW, M1].map((month) => [month, true]),
      ...[M2, M3, M4].map((month) => [month, false]),
    ]);
    const { accounts, resellers, stores } = await books.read(`months/${M2}`);
    expect(accounts.filter((a) => a.closingFen !== 0).map(Object.values)).toEqual([
      ['prepaid', 1_000, 500, 0, 1_500],
      ['resellers', -300, 0, 150, -450],
      ['operator', -700, 0, 350, -1_050],
    ]);
    expect(resellers).toMatchObject([{ name: '市代理', openingFen: 300, closingFen: 450 }]);
    expect(stores).toMatchObject([{ name: '东门店', sales: 1, earnedFen: 500 }]);
    expect((await books.read(`months/${M3}`)).resellers).toMatchObject([{ closingFen: 300 }]);
  });

  it('shows the days that are not reconciled and the differences that are open', async () => {
    const { owner, at, tenantId, ...books } = await office.openBooks();
    const lastDay = addDays(`${NOW}-01`, -1);
    await books.sell(M1, 100, { completedAt: toTimestamp(startOfDay(addDays(lastDay, -4))) });
    const { database } = office.ledger;
    const run = { bill: 'final', orders: 1, differences: 0, inFlight: 0 } as const;
    await recordRun(database, { tenantId, date: lastDay }, run);
    await recordRun(database, { tenantId, date: addDays(lastDay, -1) }, { ...run, inFlight: 1 });
    for (const date of [lastDay, today]) {
      const found = finding('wallet_differs', date, ['wallet', '1'], ['entries', '2']);
      await openDifferences(database, { tenantId, date }, [found]);
    }

    const { body } = await owner.post(at(`months/${M1}/close`), { reason: 'Month end' });
    expect(body.effect).toMatchObject({ unreconciledDays: 4, openDifferences: 1 });
  });

  it('does not take a day for reconciled while a merchant account can still be added to it', async () => {
    const { tenantId } = await office.openBooks();
    const { database } = office.ledger;
    const run = { bill: 'none', orders: 0, differences: 0, inFlight: 0 } as const;
    for (const date of [today, addDays(today, -2)]) {
      await recordRun(database, { tenantId, date }, run);
    }

    const runs = await pageOfRuns(database, tenantId, undefined, 2);
    expect(runs.map(({ complete }) => complete)).toEqual([false, true]);
  });

  it('is refused when the figures are no longer those that were shown', async () => {
    const { owner, at, tenantId, ...books } = await office.openBooks();
    const request = { tenantId, month: M1, staffId: 'x' };
    const body = await owner.prepare(at(`months/${M1}/close`));
    const { fingerprint } = await office.bed.bus.demand(Books.closeMonth, request);
    await books.sell(M1, 100);

    expect(await owner.post(at(`months/${M1}/close`), body)).toEqual(
      problem(409, 'confirmation_mismatch'),
    );
    expect(await office.bed.bus.call(Books.closeMonth, { ...request, fingerprint })).toMatchObject({
      code: 'figures_changed',
    });
    expect((await books.read(`months/${M1}`)).state).toBe('open');
  });

  it('leaves a month byte for byte the same, and books a late sale in the next', async () => {
    const books = await office.openBooks();
    const first = await books.sell(M2, 1_000);
    await books.close(M2);
    const paths = ['months', 'resellers/city/statements', 'stores/east/statements'].flatMap(
      (path) => ['', '/lines', '?format=csv', '?format=xlsx'].map((end) => `${path}/${M2}${end}`),
    );
    const readAll = () =>
      Promise.all(
        paths.map(async (path) => {
          const response = await books.download(path);
          expect(response.status).toBe(200);
          const bytes = Buffer.from(await response.arrayBuffer());
          // The zip container has the time of the download.
          return path.endsWith('xlsx') ? unzipSync(bytes) : bytes.toString('hex');
        }),
      );
    const before = await readAll();

    const shares = [{ resellerId: 'city', resellerName: 'Renamed', bps: 5_000 }];
    const late = await books.sell(M2, 200, { shares, storeName: 'New', transactionId: undefined });
    await books.reverse(first, M2, 900);
    await books.pay('p', 50, { paidOn: `${M2}-20` });
    await books.correct('c', 'operator', '@city', 7);
    await books.owner.put(books.at('holding-period'), { days: 99 });
    await books.close(M1);

    expect(await readAll()).toEqual(before);
    const at = startOf(M2).toISOString();
    expect(await books.lines(`resellers/city/statements/${M1}/lines?limit=2`)).toMatchObject([
      { at, month: M1, orderNo: late.orderNo, amountFen: 100, sale: { paidWith: 'wallet' } },
      {
        kind: 'reversal',
        amountFen: -30,
        sale: { transactionId: first.transactionId, bps: 3_000 },
      },
      { kind: 'payout', amountFen: -50, note: '0012345', sale: null },
    ]);
    expect(await books.read(`stores/east/statements/${M1}`)).toMatchObject({
      store: { name: 'New', sales: 1, earnedFen: 200, reversedFen: 100, netFen: 100 },
      beneficiaries: [
        { name: 'Renamed', netFen: 70 },
        { id: 'operator', netFen: 30 },
      ],
    });
    expect(sumOf(await books.lines(`stores/east/statements/${M1}/lines?limit=3`))).toBe(100);
  });

  it('neither loses nor doubles the sales that race it', async () => {
    const { tenantId, ...books } = await office.openBooks();
    const { bus } = office.bed;
    const request = { tenantId, month: M1, staffId: 'x' };
    const send = () => office.bed.send(OrderCompleted, books.saleOf(M1, 100));
    const { database } = office.ledger;
    await Promise.all(Array.from({ length: 10 }, () => books.sell(M1, 100)));
    const { fingerprint } = await bus.demand(Books.closeMonth, request);
    const [closing] = await database.transaction(async (tx) => {
      await tx.query('LOCK closed_month IN SHARE MODE'); // The closing stops with the books locked.
      const closing = bus.demand(Books.closeMonth, { ...request, fingerprint });
      await untilWaiting(tx, 'relation');
      await Promise.all(Array.from({ length: 10 }, send));
      await untilWaiting(tx, 'advisory');
      return [closing];
    });
    const closed = await closing;

    const sent = 20;
    await eventually(async () => {
      expect(await books.read(BALANCE)).toMatchObject({ balanceFen: sent * 30 });
    });
    const [last, next] = [await books.read(`months/${M1}`), await books.read(`months/${NOW}`)];
    expect(await database.query('SELECT FROM failed_attempt')).toEqual([]);
    expect(last.lineCount).toBe(sumOf(closed.accounts, 'entries'));
    expect(last.lineCount + next.lineCount).toBe(sent * 3);
    expect(next.accounts.map((a) => a.openingFen)).toEqual(last.accounts.map((a) => a.closingFen));
  });

  it.each([
    [NOW, { fingerprint: expect.any(String) }],
    [M1, { code: 'figures_changed' }],
    [M2, { code: 'earlier_month_open' }],
  ])('books a sale of %s while it sums the month, and answers %j', async (month, answer) => {
    const { tenantId, ...books } = await office.openBooks();
    const { database } = office.ledger;
    await books.sell(M1, 100);
    const request = { tenantId, month: M1, staffId: 'x' };
    const { fingerprint } = await office.bed.bus.demand(Books.closeMonth, request);

    const [closing] = await database.transaction(async (tx) => {
      await tx.query('LOCK closing_balance'); // The sums read it, and sales do not.
      const closing = office.bed.bus.call(Books.closeMonth, { ...request, fingerprint });
      await untilWaiting(tx, 'relation');
      await books.sell(month, 100);
      return [closing];
    });
    expect(await closing).toMatchObject(answer);
  });

  it('waits for a posting in flight, as does the view of an open month', async () => {
    const { tenantId, ...books } = await office.openBooks();
    const { database } = office.ledger;
    const entries = transfer({ account: 'fees' }, { account: 'wechat' }, 6);

    const [closing, report] = await database.transaction(async (tx) => {
      await post(tx, tenantId, [{ kind: 'bill', ref: 'slow', at: startOf(M1), entries }]);
      await books.sell(M1, 100); // Higher ids, committed first.
      const waiting = [books.close(M1), books.read(`months/${M1}`)];
      await eventually(async () => {
        const waiters = await database.query(
          `SELECT FROM pg_locks JOIN pg_database ON oid = database
           WHERE locktype = 'advisory' AND NOT granted AND datname = current_database()`,
        );
        expect(waiters).toHaveLength(2);
      });
      return waiting;
    });

    expect(await closing).toEqual(problem(409, 'figures_changed'));
    const { asOf, lineCount } = await report;
    await books.sell(M1, 100);
    expect(lineCount).toBe(5);
    expect(await books.lines(`months/${M1}/lines?limit=2&asOf=${asOf}`)).toHaveLength(5);
  });
});
