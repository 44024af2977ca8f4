import fc from 'fast-check';
import { CENTRAL_SERVICES } from '#libs/contracts';
import { FAULT_KINDS, FAULT_NAMES } from './fault-kinds.js';
import { FULL_RUN, makePlan, TOP_UP, WAVE } from './plan.js';

const forAnyPlan = (least: number, check: (plan: ReturnType<typeof makePlan>) => void) =>
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: least, max: 900 }), (seed, orders) =>
      check(makePlan(seed, orders)),
    ),
    { numRuns: 25 },
  );
const distinct = (items: unknown[]) => new Set(items);

it('makes the same plan from the same seed, and another from another', () => {
  expect(makePlan(7, 300)).toEqual(makePlan(7, 300));
  expect(makePlan(8, 300).orders).not.toEqual(makePlan(7, 300).orders);
  expect(makePlan(8, 48).faults.map(({ name }) => name)).not.toEqual(
    makePlan(7, 48).faults.map(({ name }) => name),
  );
});

it('keeps the schedule of the seed that the short run and the manual use', () => {
  const { faults } = makePlan(24, 48);
  expect(faults.map(({ position, moment, name }) => `${position} ${moment}: ${name}`)).toEqual([
    '0 receipt: JetStream store deleted',
    '9 output: receipt lost',
    '19 paid: kill settlement',
    '27 leased: kill agent',
    '37 output: kill device-command',
    '43 placed: printer drops job',
  ]);
});

it('has a kill for every service', () => {
  expect(CENTRAL_SERVICES.map((service) => FAULT_KINDS[`kill ${service}`].on)).toEqual(
    CENTRAL_SERVICES,
  );
});

it('has every kind of fault in a full run', () => {
  forAnyPlan(FULL_RUN, ({ faults }) => {
    expect(distinct(faults.map(({ name }) => name))).toEqual(distinct(FAULT_NAMES));
  });
});

it('puts each fault in a wave of its own, on an order that reaches its moment', () => {
  forAnyPlan(WAVE, ({ orders, faults }) => {
    const waves = faults.map(({ position }) => Math.floor(position / WAVE));
    expect(waves).toEqual([...distinct(waves)]);
    expect(waves).toContain(0);
    for (const { name, position, moment } of faults) {
      const { victim, moments } = FAULT_KINDS[name];
      expect(moments).toContain(moment);
      expect(orders[position].purchase).toBe(victim === 'print' ? 'print' : 'coins');
      expect(orders[position].twist).toBe(victim === 'refund' ? 'staff refund it' : undefined);
    }
  });
});

it('spends only coins that an earlier top-up has left', () => {
  forAnyPlan(WAVE, ({ orders }) => {
    const left = new Map<string, number>();
    for (const { purchase, customer, units, twist } of orders) {
      if (purchase === 'top-up') left.set(customer, TOP_UP.coins + TOP_UP.bonusCoins);
      if (purchase !== 'spend') continue;
      expect(left.get(customer)).toBeGreaterThanOrEqual(units);
      left.set(customer, twist === 'empties the wallet' ? 0 : left.get(customer)! - units);
    }
  });
});

it('has every purchase and twist, at every machine, in 2,000 orders', () => {
  const { orders, faults } = makePlan(1, 2_000);
  const count = (field: keyof (typeof orders)[number]) =>
    distinct(orders.flatMap((order) => order[field] ?? [])).size;

  expect([orders.length, faults.length]).toEqual([2_000, 100]);
  expect([count('purchase'), count('twist'), count('machine'), count('store')]).toEqual([
    4, 6, 29, 3,
  ]);
});
