import { OrderCompleted, recordsOf, Settlement, toTimestamp } from '#libs/contracts';
import { type RunningService, TestBed } from '#test/service';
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
  service = await bed.start(settlement);
});
afterAll(() => bed.close());

function complete(orderNo: string, deliveredFen: number, shares = threeLevels) {
  const where = { tenantId: 't1', storeId: 's1', machineId: 'm1' };
  const sale = { orderNo, earningType: 'coins', deliveredFen, shares };
  return bed.deliver(service, OrderCompleted, {
    ...where,
    ...sale,
    completedAt: toTimestamp(new Date()),
  });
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
