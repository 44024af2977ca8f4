import {
  OrderCompleted,
  OrderReversed,
  PaymentSucceeded,
  recordsOf,
  RefundSucceeded,
  Settlement,
  toTimestamp,
  UnwantedPaymentReceived,
  UnwantedPaymentReturned,
  WalletMoved,
} from '#libs/contracts';
import { type RunningService, TestBed } from '#test/service';
import { BookEarnings } from '../src/earnings/book-earnings.js';
import { settlement } from '../src/index.js';

const threeLevels = [
  { resellerId: 'district', resellerName: 'District', bps: 3_333 },
  { resellerId: 'city', resellerName: 'City', bps: 1_000 },
  { resellerId: 'province', resellerName: 'Province', bps: 50 },
];

let bed: TestBed;
let service: RunningService;
beforeAll(async () => {
  bed = await TestBed.create();
  service = await bed.start(settlement, { DATABASE_POOL_SIZE: '24' });
});
afterAll(() => bed.close());

function saleOf(orderNo: string, deliveredFen: number, shares = threeLevels, storeId = 's1') {
  const where = { tenantId: 't1', storeId, storeName: 'Store', machineId: 'm1', machineName: 'M' };
  const completedAt = toTimestamp(new Date());
  return { ...where, orderNo, earningType: 'coins', deliveredFen, shares, completedAt };
}

function complete(...terms: Parameters<typeof saleOf>) {
  return bed.deliver(service, OrderCompleted, saleOf(...terms));
}

function reverse(sale: ReturnType<typeof saleOf>, fromFen: number, toFen: number) {
  const reversal = { reversalNo: `${sale.orderNo}-${fromFen}`, sale, fromFen, toFen };
  return bed.deliver(service, OrderReversed, { ...reversal, reversedAt: toTimestamp(new Date()) });
}

const query = (statement: string, ...values: unknown[]) =>
  service.database.query(statement, values);

async function balancesOf(orderNo: string) {
  const rows = await query(
    `SELECT account, sum(amount_fen)::integer FROM ledger_entry WHERE order_no = $1
     GROUP BY account HAVING sum(amount_fen) <> 0`,
    orderNo,
  );
  return Object.fromEntries(rows.map(Object.values));
}

async function earningsOf(orderNo: string) {
  const { earnings } = await bed.bus.demand(Settlement.listEarnings, { orderNo });
  return earnings.map(({ beneficiary, amountFen }) => [beneficiary, amountFen]);
}

it('rounds each reseller down and gives the operator the rest', async () => {
  await complete('A', 199);

  expect(await earningsOf('A')).toEqual([
    ['district', 66],
    ['city', 19],
    ['province', 0],
    ['operator', 114],
  ]);
});

it('gives the operator everything when there are no resellers', async () => {
  await complete('B', 500, []);

  expect(await earningsOf('B')).toEqual([['operator', 500]]);
});

it('books once when an order is announced five times as different events', async () => {
  await Promise.all([1, 2, 3, 4, 5].map(() => complete('C', 1_000)));

  expect(await earningsOf('C')).toEqual([
    ['district', 333],
    ['city', 100],
    ['province', 5],
    ['operator', 562],
  ]);
  const { steps } = await bed.bus.demand(recordsOf('settlement').listSteps, { orderNo: 'C' });
  expect(steps).toMatchObject([
    { name: 'earnings_booked', detail: '¥10.00 among 4 beneficiaries' },
  ]);
});

it('has no earnings for an order that it has not settled', async () => {
  expect(await earningsOf('D')).toEqual([]);
});

it('reverses in whichever order the events come, down to exactly zero', async () => {
  const sale = saleOf('E', 199);
  await reverse(sale, 100, 33);
  await reverse(sale, 199, 100);
  await bed.deliver(service, OrderCompleted, sale);
  await reverse(sale, 100, 33);
  expect(await earningsOf('E')).toEqual([
    ['district', 10],
    ['city', 3],
    ['province', 0],
    ['operator', 20],
  ]);

  await Promise.all([reverse(sale, 33, 0), reverse(sale, 33, 0)]);
  expect((await earningsOf('E')).map(([, fen]) => fen)).toEqual([0, 0, 0, 0]);
  expect(await balancesOf('E')).toEqual({});
});

it('books money in and out once, wanted or not', async () => {
  const now = toTimestamp(new Date());
  const of = { orderNo: 'F', tenantId: 't1' };
  for (let copy = 0; copy < 2; copy++) {
    await bed.deliver(service, RefundSucceeded, {
      ...of,
      refundNo: 'FR1',
      amountFen: 300,
      succeededAt: now,
    });
    await bed.deliver(service, PaymentSucceeded, {
      ...of,
      transactionId: 'T1',
      amountFen: 1_000,
      paidAt: now,
    });
    await bed.deliver(service, WalletMoved, {
      ...of,
      entryId: '1',
      walletId: 'w',
      valueFen: 700,
      movedAt: now,
    });
    await bed.deliver(service, UnwantedPaymentReceived, {
      ...of,
      transactionId: 'T2',
      amountFen: 1_000,
      paidAt: now,
    });
  }
  expect(await balancesOf('F')).toEqual({ wechat: 1_700, wallets: -700, prepaid: -1_000 });

  await bed.deliver(service, UnwantedPaymentReturned, {
    ...of,
    refundNo: 'FX1',
    amountFen: 1_000,
    succeededAt: now,
  });
  expect(await balancesOf('F')).toEqual({ wechat: 700, wallets: -700 });
});

describe('totals', () => {
  it('agree with the ledger after many sales and reversals at once', async () => {
    const sales = Array.from({ length: 40 }, (_, n) =>
      saleOf(`G${n}`, 100 + n, threeLevels, 'busy'),
    );
    await Promise.all([
      ...sales.map((sale) => bed.deliver(service, OrderCompleted, sale)),
      ...sales.slice(0, 10).map((sale) => reverse(sale, sale.deliveredFen, 7)),
    ]);

    const totals = await query(
      `SELECT beneficiary, sum(sales)::integer AS sales, sum(earned_fen - reversed_fen) AS fen
       FROM earning_total WHERE store_id = 'busy' GROUP BY 1 ORDER BY 1`,
    );
    const posted = await query(
      `SELECT coalesce(nullif(party, ''), 'operator') AS beneficiary, 40 AS sales, -sum(amount_fen) AS fen
       FROM ledger_entry WHERE order_no ~ '^G' AND account <> 'prepaid' GROUP BY 1 ORDER BY 1`,
    );
    expect(totals.filter(({ fen }) => fen !== '0')).toEqual(posted);
    expect(posted).toHaveLength(3);
  });

  it("let a store's sale through while many of its sales are uncommitted", async () => {
    const holdOpen = (left: number): Promise<void> =>
      service.database.transaction(async (tx) => {
        const sale = { ...saleOf(`H${left}`, 1_000, threeLevels, 'crowded'), topUps: [] };
        await service.app.get(BookEarnings).earn(sale as never, tx);
        // Answered only once the writes before it have their rows.
        await tx.query('SELECT');
        if (left > 1) return holdOpen(left - 1);

        await complete('H0', 1_000, threeLevels, 'crowded');
        expect(await earningsOf('H1')).toEqual([]);
        expect(await earningsOf('H0')).toHaveLength(4);
      });

    await holdOpen(17);

    const totals = `SELECT sum(earned_fen)::integer AS fen FROM earning_total WHERE store_id = 'crowded'`;
    expect(await query(totals)).toEqual([{ fen: 18_000 }]);
  });
});

describe('the database', () => {
  const insert = (ref: string, month: string, ...entries: [position: number, fen: number][]) =>
    query(
      `INSERT INTO ledger_entry (tenant_id, kind, ref, position, at, month, account, party, amount_fen)
       SELECT 'guarded', 'correction', $1, (entry ->> 0)::integer, now(), $2, 'bank', '', (entry ->> 1)::integer
       FROM json_array_elements($3) AS entry`,
      ref,
      month,
      JSON.stringify(entries),
    );

  it('refuses an unbalanced posting, and an addition to a balanced one', async () => {
    await expect(insert('a', '2026-03', [1, 5], [2, -4])).rejects.toThrow('not whole and balanced');
    await expect(insert('a', '2026-03', [1, 5])).rejects.toThrow('not whole and balanced');
    await insert('a', '2026-03', [1, 5], [2, -5]);
    await expect(insert('a', '2026-03', [3, 1], [4, -1])).rejects.toThrow('not whole and balanced');
    await expect(insert('a', '2026-03', [1, 1], [4, -1])).rejects.toThrow('duplicate key');
    expect(await query(`SELECT FROM ledger_entry WHERE tenant_id = 'guarded'`)).toHaveLength(2);
  });

  it('refuses a posting in a closed month, or before one', async () => {
    await query(
      `INSERT INTO closed_month (tenant_id, month, closed_by, payable_from)
       VALUES ('guarded', '2026-01', 'Owner', now())`,
    );
    await expect(insert('b', '2026-01', [1, 5], [2, -5])).rejects.toThrow('2026-01 is closed');
    await expect(insert('b', '2025-12', [1, 5], [2, -5])).rejects.toThrow('2025-12 is closed');
    await insert('b', '2026-02', [1, 5], [2, -5]);
  });

  it.each(['ledger_entry', 'sale', 'earning', 'closed_month'])(
    'refuses to change %s',
    async (table) => {
      const column = table === 'earning' ? 'name' : 'tenant_id';
      for (const change of [
        `UPDATE ${table} SET ${column} = 'x'`,
        `DELETE FROM ${table}`,
        `TRUNCATE ${table} CASCADE`,
      ]) {
        await expect(query(change)).rejects.toThrow('append-only');
      }
    },
  );
});
