import type { Evidence, FaultRecord, Sale, StaffOrder } from './evidence.js';
import type { FaultName } from './fault-kinds.js';

const at = (ms: number) => new Date(ms).toISOString();

/** The positions of the orders in `cleanEvidence`. */
export const [COINS, JAMMED, PRINT, REVIEW, TOP_UP, SPEND, UNPAID, REVERSED] = Array(8).keys();

/** It fires while the order in review is under way, unless it is given other times. */
export function fault(name: FaultName, target: string, from = 1_500, until = 4_000): FaultRecord {
  const planned = { name, position: REVIEW, moment: 'output', delayMs: 0, durationMs: 0 } as const;
  return { ...planned, target, fired: { at: from, healedAt: until } };
}

/** Ten coins for ¥10, paid at 1 s and delivered at 2 s. */
function sale(position: number, changes: Partial<Sale>, platform: Partial<StaffOrder> = {}): Sale {
  return {
    position,
    orderNo: `SV${position}`,
    purchase: 'coins',
    customer: 'regular',
    machine: `arcade-${position}`,
    store: 'north',
    units: 10,
    priceFen: 1_000,
    startedAt: 800,
    placedAt: 900,
    money: { paidFen: 1_000, refundedFen: 0 },
    ...changes,
    platform: {
      payment: 'paid',
      fulfilment: 'delivered',
      amountFen: 1_000,
      refundedFen: 0,
      delivered: 10,
      paidAt: at(1_000),
      finishedAt: at(2_000),
      doubt: null,
      questions: { settled: { answer: 'yes' } },
      decisions: [],
      reversals: [],
      timeline: [],
      ...platform,
    },
  };
}

/** The evidence of a small run in which every promise was kept. */
export function cleanEvidence(): Evidence {
  const paid = (paidFen: number, refundedFen = 0) => ({ money: { paidFen, refundedFen } });
  const doubt = { reason: 'The board cannot say', since: at(5_000), machineStopped: true };
  const sales = [
    sale(COINS, {}),
    sale(JAMMED, paid(1_000, 300), { fulfilment: 'partial', delivered: 7 }),
    sale(
      PRINT,
      { purchase: 'print', machine: 'printer-1', units: 3, priceFen: 60, ...paid(60) },
      { delivered: 3 },
    ),
    sale(
      REVIEW,
      { isBoardUnsure: true },
      { fulfilment: 'review', delivered: 0, finishedAt: null, doubt },
    ),
    sale(
      TOP_UP,
      { purchase: 'top-up', customer: 'saver', units: 22, priceFen: 2_000, ...paid(2_000) },
      { walletId: 'wallet' },
    ),
    sale(
      SPEND,
      { purchase: 'spend', customer: 'saver', units: 5, priceFen: 0, money: undefined },
      { amountFen: 500, delivered: 5, returnedCoins: 0 },
    ),
    sale(UNPAID, paid(0), { payment: 'closed', fulfilment: 'failed', delivered: 0 }),
    sale(
      REVERSED,
      { ...paid(1_000, 15), staffRefund: { amount: 15, startedAt: 3_000, endedAt: 3_100 } },
      { reversals: [{}] },
    ),
  ];
  const out = { [COINS]: 10, [JAMMED]: 7, [PRINT]: 3, [REVIEW]: 1, [SPEND]: 5, [REVERSED]: 10 };

  return {
    sales,
    faults: [fault('board power cut', `arcade-${REVIEW}`)],
    outputs: sales
      .filter(({ position }) => out[position])
      .map(({ position, machine }) => ({
        machine,
        source: 'first',
        units: out[position],
        position,
      })),
    wallets: [{ id: 'wallet', availableCoins: 17, frozenCoins: 0, valueFen: 1_500 }],
    ledger: {
      wechat: 5_710,
      fees: 35,
      prepaid: -1_000,
      wallets: -1_500,
      resellers: -1_460,
      operator: -1_785,
    },
    reconciliations: [
      { date: '2026-01-01', bill: 'early', inFlight: 0, differenceCount: 0, differences: [] },
    ],
    unrest: [],
  };
}
