import { createHash } from 'node:crypto';
import { SIDE_PRICE_FEN, TOP_UPS } from '../../cli/src/demo/demo-data.js';
import { FAULT_KINDS, FAULT_NAMES, type FaultName, type Moment } from './fault-kinds.js';
import { BOARDS, OFFERS, PRINTERS } from './layout.js';

/** Orders begin in waves of this many, so that a fault meets several in flight. */
export const WAVE = 8;
/** From here on a run has every kind of fault. */
export const FULL_RUN = FAULT_NAMES.length * WAVE;
export const TOP_UP = TOP_UPS[0];

const ORDERS_PER_FAULT = 20;
const REGULARS = 24;
const MAX_DELAY_MS = 40;

/** What the customer or staff do, besides ordering and paying. */
export type Twist =
  | 'never pays'
  | 'pays after cancelling'
  | 'cancels the print'
  | 'empties the wallet'
  | 'staff stop it'
  | 'staff refund it';

export interface PlannedOrder {
  position: number;
  purchase: 'coins' | 'print' | 'top-up' | 'spend';
  customer: string;
  machine: string;
  store: string;
  /** Coins or sides. */
  units: number;
  /** 0 for a spend. */
  priceFen: number;
  twist?: Twist;
}

export interface PlannedFault {
  name: FaultName;
  /** Of the order whose `moment` sets it off, `delayMs` later. */
  position: number;
  moment: Moment;
  delayMs: number;
  durationMs: number;
}

export interface Plan {
  seed: number;
  orders: PlannedOrder[];
  faults: PlannedFault[];
}

/** The same seed and count always give the same plan. */
export function makePlan(seed: number, count: number): Plan {
  const dice = new Dice(seed);
  const faults = planFaults(dice, count);
  const victims = new Map(faults.map(({ position, name }) => [position, FAULT_KINDS[name].victim]));
  const wallets = new Map<string, number>();

  const orders = Array.from({ length: count }, (_, position) => {
    const victim = victims.get(position);
    const order = victim ? planVictim(dice, victim) : planOrder(dice, wallets, position);
    return { position, customer: `regular-${position % REGULARS}`, ...order };
  });
  return { seed, orders, faults };
}

/** At most one in each wave, spread evenly. Every kind has its turn before any comes again. */
function planFaults(dice: Dice, orders: number): PlannedFault[] {
  const waves = Math.floor(orders / WAVE);
  const count = Math.max(
    Math.min(waves, FAULT_NAMES.length),
    Math.floor(orders / ORDERS_PER_FAULT),
  );
  const names: FaultName[] = [];
  while (names.length < count) names.push(...dice.shuffle(FAULT_NAMES));

  return names.slice(0, count).map((name, index) => {
    const { on, moments, seconds: [least, most] = [0, 0] } = FAULT_KINDS[name];
    return {
      name,
      position: Math.floor((index * waves) / count) * WAVE + dice.between(0, WAVE - 1),
      moment: dice.pick(moments),
      delayMs: on === 'machine' || on === 'wechat' ? 0 : dice.between(0, MAX_DELAY_MS),
      durationMs: dice.between(least * 1_000, most * 1_000),
    };
  });
}

type Draft = Omit<PlannedOrder, 'position' | 'customer'> & { customer?: string };

function planVictim(dice: Dice, victim: 'coins' | 'print' | 'refund'): Draft {
  if (victim === 'print') return print(dice, 3);
  const order = coins(dice, dice.pick(OFFERS.slice(1)));
  return victim === 'refund' ? { ...order, twist: 'staff refund it' } : order;
}

/** `wallets` holds the coins that each customer with a top-up has left to spend. */
function planOrder(dice: Dice, wallets: Map<string, number>, position: number): Draft {
  const roll = dice.between(1, 100);
  if (roll <= 8) {
    const twist = dice.rarely({ 'cancels the print': 15, ...TWISTS });
    return { ...print(dice, dice.between(2, 3)), twist };
  }
  if (roll > 33) return { ...coins(dice, dice.pick(OFFERS)), twist: dice.rarely(TWISTS) };

  const at = place(dice.pick(BOARDS));
  if (roll <= 12 || wallets.size === 0) {
    const [customer, units] = [`saver-${position}`, TOP_UP.coins + TOP_UP.bonusCoins];
    wallets.set(customer, units);
    return { purchase: 'top-up', customer, ...at, units, priceFen: TOP_UP.priceFen };
  }

  const [customer, left] = dice.pick([...wallets]);
  const units = Math.min(left, dice.between(2, 8));
  const twist = dice.rarely({ 'empties the wallet': 12, 'staff stop it': 3, 'staff refund it': 4 });
  if (twist === 'empties the wallet' || units === left) wallets.delete(customer);
  else wallets.set(customer, left - units);
  return { purchase: 'spend', customer, ...at, units, priceFen: 0, twist };
}

const TWISTS = {
  'never pays': 3,
  'pays after cancelling': 2,
  'staff stop it': 3,
  'staff refund it': 4,
};

function coins(dice: Dice, { coins: units, priceFen }: (typeof OFFERS)[number]): Draft {
  return { purchase: 'coins', ...place(dice.pick(BOARDS)), units, priceFen };
}

function print(dice: Dice, units: number): Draft {
  const priceFen = units * SIDE_PRICE_FEN;
  return { purchase: 'print', ...place(dice.pick(PRINTERS)), units, priceFen };
}

const place = ({ id, store }: { id: string; store: string }) => ({ machine: id, store });

class Dice {
  private throws = 0;

  constructor(private readonly seed: number) {}

  between(least: number, most: number): number {
    const hash = createHash('sha256').update(`${this.seed} ${this.throws++}`).digest();
    return least + (hash.readUInt32BE() % (most - least + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }

  shuffle<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }

  /** Each twist by its chance in a hundred, and otherwise none. */
  rarely(chances: Partial<Record<Twist, number>>): Twist | undefined {
    let roll = this.between(1, 100);
    return (Object.keys(chances) as Twist[]).find((twist) => (roll -= chances[twist]!) <= 0);
  }
}
