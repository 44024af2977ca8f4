import type { KeyObject } from 'node:crypto';
import { Formatter, Rsa } from 'wechatpay-axios-plugin';
import * as z from 'zod';
import { Refusal } from '#libs/contracts';
import { faultyFields } from './replies.js';

const MAX_SKEW_SECONDS = 300;

/** WeChat's public key, or one of its platform certificates. */
export interface SigningKey {
  /** The `Wechatpay-Serial` that names it. */
  readonly id: string;
  readonly kind: 'public_key' | 'certificate';
  readonly publicKey: KeyObject;
  /** Null only for the public key that is in use. */
  readonly expiresAt: Date | null;
}

/** A reply or a notification, as it came. */
export interface Signed {
  readonly headers: Readonly<Record<string, unknown>>;
  readonly body: Buffer;
}

const SignatureHeaders = z.object({
  'wechatpay-serial': z.string().regex(/^(PUB_KEY_ID_\d{1,64}|[\dA-F]{1,64})$/),
  'wechatpay-timestamp': z.string().regex(/^\d{1,12}$/),
  'wechatpay-nonce': z.string().min(1),
  'wechatpay-signature': z.string().min(1),
});

/** Refuses all that WeChat did not sign, over exactly these bytes, in the last five minutes. */
export function checkSignature(
  keys: readonly SigningKey[],
  { headers, body }: Signed,
): Refusal | undefined {
  const parsed = SignatureHeaders.safeParse(headers);
  if (!parsed.success) {
    const message = `These headers are missing or malformed: ${faultyFields(parsed.error)}.`;
    return Refusal.invalid('missing_signature', message);
  }
  const {
    'wechatpay-serial': serial,
    'wechatpay-timestamp': timestamp,
    'wechatpay-nonce': nonce,
    'wechatpay-signature': signature,
  } = parsed.data;

  if (Math.abs(Formatter.timestamp() - Number(timestamp)) > MAX_SKEW_SECONDS) {
    return Refusal.forbidden('stale_signature', 'Its time is over 5 minutes from ours.');
  }
  const key = keys.find(
    ({ id, expiresAt }) => id === serial && !(expiresAt && expiresAt <= new Date()),
  );
  if (!key) {
    return Refusal.forbidden(
      'unknown_wechat_key',
      `Its key, ${serial}, is unknown or has expired.`,
    );
  }
  const signed = Formatter.response(timestamp, nonce, body.toString());
  if (Rsa.verify(signed, signature, key.publicKey)) return undefined;
  return Refusal.forbidden('invalid_signature', 'The signature does not match the body.');
}

/** WeChat signs wrongly on purpose now and then, to find merchants who do not verify. */
export function isProbe({ headers }: Signed): boolean {
  return String(headers['wechatpay-signature']).startsWith('WECHATPAY/SIGNTEST/');
}
