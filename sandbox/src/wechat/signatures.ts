import { createCipheriv, sign, verify } from 'node:crypto';
import { randomHex } from './formats.js';
import type { Merchant, Merchants } from './merchants.js';
import { PayError } from './pay-error.js';

const SCHEME = 'WECHATPAY2-SHA256-RSA2048';
const MAX_SKEW_SECONDS = 300;

export interface SignedRequest {
  method: string;
  /** Path and query, exactly as sent. */
  url: string;
  authorization: string;
  body: Buffer;
}

/** Returns the merchant who signed the request. */
export function authenticate(merchants: Merchants, request: SignedRequest): Merchant {
  const { method, url, authorization, body } = request;
  if (!authorization.startsWith(`${SCHEME} `)) refuse(`Authorization must start with ${SCHEME}`);
  const field = (name: string): string =>
    new RegExp(`[ ,]${name}="([^"]+)"`).exec(authorization)?.[1] ??
    refuse(`Authorization lacks a quoted ${name}`);

  const merchant = merchants.find(field('mchid')) ?? refuse('No merchant has this mchid');
  if (field('serial_no') !== merchant.merchantSerial) {
    refuse("serial_no is not the serial of the merchant's certificate");
  }
  const timestamp = field('timestamp');
  const skewSeconds = Math.abs(Date.now() / 1000 - Number(timestamp));
  if (!/^\d+$/.test(timestamp) || skewSeconds > MAX_SKEW_SECONDS) {
    refuse('timestamp must be in seconds and within 5 minutes of now');
  }
  const signed = lines(method, url, timestamp, field('nonce_str'), body);
  const signature = Buffer.from(field('signature'), 'base64');
  if (!verify('sha256', signed, merchants.keysOf(merchant).merchantPublicKey, signature)) {
    refuse('The signature does not match the request');
  }
  return merchant;
}

/** The headers that vouch for the body of a reply or a notification. */
export function signatureHeaders(
  merchants: Merchants,
  merchant: Merchant,
  body: string,
): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce = randomHex(32);
  const { wechatPrivateKey } = merchants.keysOf(merchant);
  const signature = sign('sha256', lines(timestamp, nonce, body), wechatPrivateKey);
  return {
    'Wechatpay-Timestamp': timestamp,
    'Wechatpay-Nonce': nonce,
    'Wechatpay-Serial': merchant.wechatKeyId,
    'Wechatpay-Signature': signature.toString('base64'),
    'Wechatpay-Signature-Type': SCHEME,
  };
}

export function encryptResource(merchant: Merchant, type: string, resource: object): object {
  const nonce = randomHex(12);
  const cipher = createCipheriv('aes-256-gcm', merchant.apiV3Key, nonce).setAAD(Buffer.from(type));
  const sealed = [cipher.update(JSON.stringify(resource)), cipher.final(), cipher.getAuthTag()];
  return {
    original_type: type,
    algorithm: 'AEAD_AES_256_GCM',
    ciphertext: Buffer.concat(sealed).toString('base64'),
    associated_data: type,
    nonce,
  };
}

function lines(...parts: (string | Buffer)[]): Buffer {
  return Buffer.concat(parts.flatMap((part) => [Buffer.from(part), Buffer.from('\n')]));
}

function refuse(cause: string): never {
  throw new PayError('SIGN_ERROR', cause);
}
