import * as z from 'zod';
import type { Trade } from '../payments/payment.rules.js';
import { REFUND_STATUSES, type RefundReport } from '../refunds/refund.rules.js';
import { type Failure, judgeErrorReply, type Outcome } from './outcome.rules.js';

// Only the fields that we act on. WeChat adds others without notice.

const id = z.string().regex(/^[!-~]{1,128}$/);
const time = z.iso.datetime({ offset: true }).transform((text) => new Date(text));

/** A field with nothing to say may be left out, null or empty. */
function optional<T>(field: z.ZodType<T>): z.ZodType<T | undefined> {
  return z.preprocess(
    (value) => (value === '' || value === null ? undefined : value),
    field.optional(),
  );
}

export const PrepayReply = z.object({ prepay_id: id }).transform((reply) => reply.prepay_id);

/** A query's reply and a payment's notification have the same shape. */
export const TradeReply = z
  .object({
    mchid: id,
    appid: optional(id),
    out_trade_no: id,
    trade_state: id,
    transaction_id: optional(id),
    success_time: optional(time),
    amount: z.object({ total: optional(z.int()), currency: optional(id) }).nullish(),
  })
  .transform((trade): Trade => ({
    mchId: trade.mchid,
    appId: trade.appid,
    outTradeNo: trade.out_trade_no,
    state: trade.trade_state,
    transactionId: trade.transaction_id,
    paidAt: trade.success_time,
    totalFen: trade.amount?.total,
    currency: trade.amount?.currency,
  }));

const RefundFields = z.object({
  out_refund_no: id,
  out_trade_no: id,
  refund_id: id,
  success_time: optional(time),
  amount: z.object({ refund: z.int() }),
});
const refundStatus = z.enum(REFUND_STATUSES);

export const RefundReply = RefundFields.extend({ status: refundStatus }).transform((refund) =>
  reportOf(refund, refund.status),
);

/** A notification says `refund_status` where a reply says `status`. */
export const RefundNotice = RefundFields.extend({
  mchid: id,
  refund_status: refundStatus,
}).transform((refund) => ({ ...reportOf(refund, refund.refund_status), mchId: refund.mchid }));

function reportOf(
  refund: z.infer<typeof RefundFields>,
  status: RefundReport['status'],
): RefundReport {
  return {
    outRefundNo: refund.out_refund_no,
    outTradeNo: refund.out_trade_no,
    refundId: refund.refund_id,
    amountFen: refund.amount.refund,
    succeededAt: refund.success_time,
    status,
  };
}

const ErrorBody = z.object({ code: z.string(), message: z.string().optional() });

/** Undefined for a reply that says that the work is done. */
export function failureOf({ status, body }: { status: number; body: Buffer }): Failure | undefined {
  if (status === 202) return { kind: 'unknown', reason: 'accepted but not yet done' };
  if (status >= 200 && status < 300) return undefined;
  const error = ErrorBody.safeParse(parseJson(body.toString())).data;
  return error
    ? judgeErrorReply({ status, ...error })
    : { kind: 'unknown', reason: `HTTP ${status}` };
}

export function readReply<T>(shape: z.ZodType<T>, body: Buffer): Outcome<T> {
  const parsed = shape.safeParse(parseJson(body.toString()));
  if (parsed.success) return { kind: 'answered', reply: parsed.data };
  return { kind: 'unknown', reason: `unreadable reply (${faultyFields(parsed.error)})` };
}

/** Undefined for what is not JSON, such as the empty body of a 204. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Names the fields that are missing or malformed, and none of their values. */
export function faultyFields({ issues }: z.ZodError): string {
  return issues.map(({ path }) => path.join('.') || 'the whole').join(', ');
}
