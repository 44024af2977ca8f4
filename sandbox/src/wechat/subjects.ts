import type { FastifyRequest } from 'fastify';
import type { AccessTokens } from './access-tokens.js';
import type { Merchants } from './merchants.js';
import type { Payments } from './payments.js';
import type { Refunds } from './refunds.js';
import { claimedMchId } from './signatures.js';

const MAX_SUBJECT_LENGTH = 64;

interface Records {
  merchants: Merchants;
  payments: Payments;
  refunds: Refunds;
  tokens: AccessTokens;
}

/** The refund, order, app and merchant that a request concerns, whether or not it is valid. */
export function subjectsOf(request: FastifyRequest, records: Records): string[] {
  const { merchants, payments, refunds, tokens } = records;
  const places = [request.params, request.query, request.body, fieldOf(request.body, 'order_key')];
  const text = (name: string): string | undefined =>
    places.map((place) => fieldOf(place, name)).find((value) => typeof value === 'string');

  const mchId = claimedMchId(request.headers.authorization ?? '') ?? text('mchid');
  const outRefundNo = text('out_refund_no');
  const refund = refunds.find(mchId ?? '', outRefundNo ?? '');
  const payment = payments.find(mchId ?? '', {
    transaction_id: text('transaction_id') ?? refund?.transactionId,
    out_trade_no: text('out_trade_no'),
  });
  const appId = text('appid') ?? payment?.request.appid ?? tokens.appIdOf(text('access_token'));
  const mchIds = mchId ? [mchId] : merchants.ofApp(appId ?? '').map((owner) => owner.mchId);
  return [outRefundNo, payment?.request.out_trade_no ?? text('out_trade_no'), appId, ...mchIds]
    .filter((subject) => subject !== undefined)
    .filter((subject) => subject.length <= MAX_SUBJECT_LENGTH);
}

function fieldOf(holder: unknown, name: string): unknown {
  return (holder as Record<string, unknown> | null | undefined)?.[name];
}
