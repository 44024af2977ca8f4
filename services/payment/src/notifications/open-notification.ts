import type { IncomingHttpHeaders } from 'node:http';
import { Aes, Formatter, Rsa } from 'wechatpay-axios-plugin';
import { z } from 'zod';
import { Refusal } from '#libs/contracts';
import { KEY_ID } from '../merchants/merchant.rules.js';
import type { Trade } from '../payments/payment.rules.js';
import type { RefundReport } from '../refunds/refund.rules.js';
import type { MerchantKeys } from '../wechat/pay-client.js';
import { faultyFields, RefundNotice, TradeReply } from '../wechat/replies.js';

const MAX_SKEW_SECONDS = 300;

export type Notification =
  | { readonly kind: 'payment'; readonly trade: Trade }
  | { readonly kind: 'refund'; readonly report: RefundReport };

const SignatureHeaders = z.object({
  'wechatpay-serial': z.string().regex(KEY_ID),
  'wechatpay-timestamp': z.string().regex(/^\d{1,12}$/),
  'wechatpay-nonce': z.string().min(1),
  'wechatpay-signature': z.string().min(1),
});

const Envelope = z.object({
  event_type: z.enum(['TRANSACTION.SUCCESS', 'REFUND.SUCCESS', 'REFUND.ABNORMAL', 'REFUND.CLOSED']),
  resource: z.object({
    algorithm: z.literal('AEAD_AES_256_GCM'),
    ciphertext: z.string(),
    nonce: z.string(),
    associated_data: z.string().nullish(),
  }),
});

/** Refuses all that WeChat did not sign, over exactly these bytes, in the last five minutes. */
export function checkSignature(
  { wechatKeys }: Pick<MerchantKeys, 'wechatKeys'>,
  headers: IncomingHttpHeaders,
  body: Buffer,
): Refusal | undefined {
  const parsed = SignatureHeaders.safeParse(headers);
  if (!parsed.success) {
    const message = `These headers are missing or malformed: ${faultyFields(parsed.error)}.`;
    return Refusal.invalid('unsigned_notification', message);
  }
  const {
    'wechatpay-serial': serial,
    'wechatpay-timestamp': timestamp,
    'wechatpay-nonce': nonce,
    'wechatpay-signature': signature,
  } = parsed.data;

  if (Math.abs(Formatter.timestamp() - Number(timestamp)) > MAX_SKEW_SECONDS) {
    return Refusal.forbidden('stale_notification', 'Its time is over 5 minutes from ours.');
  }
  const key = wechatKeys.get(serial);
  if (!key) return Refusal.forbidden('unknown_wechat_key', `Key ${serial} is not registered.`);
  if (Rsa.verify(Formatter.response(timestamp, nonce, body.toString()), signature, key)) {
    return undefined;
  }
  return Refusal.forbidden('invalid_signature', 'The signature does not match the body.');
}

/** Reads a body whose signature has been checked. */
export function decrypt(
  { apiV3Key }: Pick<MerchantKeys, 'apiV3Key'>,
  body: unknown,
): Notification | Refusal {
  const envelope = Envelope.safeParse(body);
  if (!envelope.success) return unreadable(envelope.error);

  const { ciphertext, nonce, associated_data: associated } = envelope.data.resource;
  let resource: unknown;
  try {
    resource = JSON.parse(Aes.AesGcm.decrypt(ciphertext, apiV3Key, nonce, associated ?? ''));
  } catch {
    const message = 'The resource cannot be decrypted with the registered APIv3 key.';
    return Refusal.invalid('unreadable_notification', message);
  }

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
