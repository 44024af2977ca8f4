import * as z from 'zod';
import { Refusal } from '#libs/contracts';
import type { Trade } from '../payments/payment.rules.js';
import type { RefundReport } from '../refunds/refund.rules.js';
import { decrypt, Encrypted } from '../wechat/encrypted.js';
import { faultyFields, parseJson, RefundNotice, TradeReply } from '../wechat/replies.js';

export type Notification =
  | { readonly kind: 'payment'; readonly trade: Trade }
  | { readonly kind: 'refund'; readonly report: RefundReport };

const Envelope = z.object({
  event_type: z.enum(['TRANSACTION.SUCCESS', 'REFUND.SUCCESS', 'REFUND.ABNORMAL', 'REFUND.CLOSED']),
  resource: Encrypted,
});

/** Reads a body whose signature has been checked. */
export function openNotification(
  body: unknown,
  apiV3Keys: readonly string[],
): Notification | Refusal {
  const envelope = Envelope.safeParse(body);
  if (!envelope.success) return unreadable(envelope.error);

  const text = decrypt(envelope.data.resource, apiV3Keys);
  if (text === undefined) {
    const message = 'The resource cannot be decrypted with the registered APIv3 key.';
    return Refusal.invalid('unreadable_notification', message);
  }

  const resource = parseJson(text);
  if (envelope.data.event_type === 'TRANSACTION.SUCCESS') {
    const trade = TradeReply.safeParse(resource);
    return trade.success ? { kind: 'payment', trade: trade.data } : unreadable(trade.error);
  }
  const report = RefundNotice.safeParse(resource);
  return report.success ? { kind: 'refund', report: report.data } : unreadable(report.error);
}

function unreadable(error: z.ZodError): Refusal {
  const message = `These fields are missing or malformed: ${faultyFields(error)}.`;
  return Refusal.invalid('unreadable_notification', message);
}
