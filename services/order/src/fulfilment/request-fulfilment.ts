import {
  CoinsCancelRequested,
  CoinsRequested,
  type Fields,
  PrintCancelRequested,
  PrintRequested,
  toTimestamp,
} from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import type { Order } from '../orders/order.entity.js';
import { quantity } from '../orders/order.rules.js';

type Round =
  | { kind: 'arcade'; request: Fields<CoinsRequested> }
  | { kind: 'printer'; request: Fields<PrintRequested> };

/** The first round of an order that has just been paid. */
export function startOutput(tx: Transaction, order: Order, paidAt: Date): void {
  requestFulfilment(tx, order, paidAt);
  tx.record(order.orderNo, 'order_paid', `Asked for ${quantity(order.goods, order.ordered)}`);
}

/** Asks for what earlier rounds have not delivered. */
export function requestFulfilment(tx: Transaction, order: Order, waitingSince: Date): void {
  const { kind, request } = roundOf(order, waitingSince);
  if (kind === 'arcade') tx.emit(CoinsRequested, request);
  else tx.emit(PrintRequested, request);
}

/** Only the fulfilment service knows whether output can still be stopped. */
export function requestCancellation(tx: Transaction, order: Order, letFinish = false): void {
  const { kind, request } = roundOf(order, new Date());
  if (kind === 'arcade') tx.emit(CoinsCancelRequested, { request });
  else tx.emit(PrintCancelRequested, { request, letFinish });
}

export function roundOf(order: Order, waitingSince: Date): Round {
  const { orderNo, round, tenantId, deviceId, goods } = order;
  const common = { orderNo, round, tenantId, waitingSince: toTimestamp(waitingSince) };
  const count = order.ordered - order.carried;

  switch (goods.kind) {
    case 'arcade': {
      const { waitSeconds, receiptLimitSeconds } = goods.policy;
      const payout = { imei: deviceId, coins: count, fromWallet: goods.portions !== undefined };
      const request = { ...common, ...payout, waitSeconds, receiptLimitSeconds };
      return { kind: goods.kind, request };
    }
    case 'printer': {
      const { fileId, sha256, blankPages } = order.remainder ?? goods;
      const file = { fileId, sha256, impressions: count, blankPages, ticket: goods.ticket };
      const request = { ...common, ...file, printerId: deviceId, policy: goods.policy };
      return { kind: goods.kind, request };
    }
    case 'top_up':
      throw new Error(`Top-up ${orderNo} has no output`);
  }
}
