import type { CentralService } from '#libs/contracts';

/** A point in an order's life. The last three are seen at the store, and the others by its customer. */
export type Moment =
  'ordering' | 'placed' | 'paying' | 'paid' | 'refunding' | 'leased' | 'output' | 'receipt';

export interface FaultKind {
  /** What it is done to: a process of the centre, its order's store or machine, or WeChat. */
  on: CentralService | 'postgres' | 'nats' | 'mosquitto' | 'store' | 'machine' | 'wechat';
  /** The order that it needs. `refund` is a sale of coins that staff then refund. */
  victim: 'coins' | 'print' | 'refund';
  /** The seed picks one. */
  moments: Moment[];
  /** The least and the most that it lasts. A killed process is down until it has started again. */
  seconds?: [number, number];
}

const kill = (
  on: FaultKind['on'],
  victim: FaultKind['victim'],
  ...moments: Moment[]
): FaultKind => ({
  on,
  victim,
  moments,
});

const KINDS = {
  'kill gateway': kill('gateway', 'coins', 'ordering'),
  'kill catalog': kill('catalog', 'coins', 'ordering'),
  'kill order': kill('order', 'coins', 'ordering', 'paid', 'receipt'),
  'kill payment': kill('payment', 'refund', 'ordering', 'paying', 'refunding'),
  'kill settlement': kill('settlement', 'coins', 'paid', 'receipt'),
  'kill admin': kill('admin', 'refund', 'refunding'),
  'kill document': kill('document', 'print', 'ordering', 'leased'),
  'kill print-dispatch': kill('print-dispatch', 'print', 'paid', 'leased', 'output'),
  'kill device-command': kill('device-command', 'coins', 'paid', 'output', 'receipt'),
  'kill mqtt-bridge': kill('mqtt-bridge', 'coins', 'paid', 'output', 'receipt'),
  'kill agent': kill('store', 'print', 'leased', 'output'),
  'kill PostgreSQL': kill('postgres', 'coins', 'paying', 'paid', 'receipt'),
  'kill NATS': kill('nats', 'coins', 'paid', 'receipt'),
  'kill Mosquitto': kill('mosquitto', 'coins', 'paid', 'output', 'receipt'),
  'JetStream store deleted': kill('nats', 'coins', 'paid', 'receipt'),

  // Both outlast a lease, and the silence that sends a job to review.
  'store link cut': { on: 'store', victim: 'print', moments: ['leased'], seconds: [11, 15] },
  'store link silent': {
    on: 'store',
    victim: 'print',
    moments: ['leased', 'output'],
    seconds: [11, 15],
  },

  'notification lost': { on: 'wechat', victim: 'coins', moments: ['paid'] },
  'notification repeated': { on: 'wechat', victim: 'coins', moments: ['paid'], seconds: [0, 2] },
  'notification late': { on: 'wechat', victim: 'coins', moments: ['paid'], seconds: [1, 8] },
  'refund notification lost': { on: 'wechat', victim: 'refund', moments: ['placed'] },
  'refund reply lost': { on: 'wechat', victim: 'refund', moments: ['placed'] },

  // A lost receipt has `dispense` sent again. A late one comes once its order is in review.
  'receipt lost': { on: 'machine', victim: 'coins', moments: ['output'], seconds: [3, 5] },
  'receipt repeated': { on: 'machine', victim: 'coins', moments: ['output'], seconds: [3, 5] },
  'receipt late': { on: 'machine', victim: 'coins', moments: ['output'], seconds: [13, 16] },

  'board jam': { on: 'machine', victim: 'coins', moments: ['output'], seconds: [2, 5] },
  'board power cut': { on: 'machine', victim: 'coins', moments: ['output'], seconds: [2, 14] },
  'board off at payment': {
    on: 'machine',
    victim: 'coins',
    moments: ['placed'],
    seconds: [25, 35],
  },
  'printer jam': { on: 'machine', victim: 'print', moments: ['placed'], seconds: [3, 8] },
  'printer drops job': { on: 'machine', victim: 'print', moments: ['placed'], seconds: [1, 2] },
  'printer power cut': { on: 'machine', victim: 'print', moments: ['output'], seconds: [2, 6] },
} satisfies Record<string, FaultKind>;

export type FaultName = keyof typeof KINDS;
export const FAULT_KINDS: Record<FaultName, FaultKind> = KINDS;
export const FAULT_NAMES = Object.keys(KINDS) as FaultName[];
