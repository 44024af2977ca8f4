import { createCipheriv, createPrivateKey, type KeyObject, sign, verify } from 'node:crypto';
import { SandboxProblem } from '../problem.js';
import type { PayParams } from './control-requests.js';
import { randomHex } from './formats.js';
import type { Merchant, Merchants } from './merchants.js';
import { PayError } from './pay-error.js';
import type { Payment } from './records.js';

const SCHEME = 'WECHATPAY2-SHA256-RSA2048';
const MAX_SKEW_SECONDS = 300;

// Parsing a PEM costs more than signing with it.
const parsedKeys = new WeakMap<Merchant, Map<string, KeyObject>>();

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
    fieldOf(authorization, name) ?? refuse(`Authorization lacks a quoted ${name}`);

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
  if (!isSignedBy(merchant, signed, field('signature'))) {
    refuse('The signature does not match the request');
  }
  return merchant;
}

/** Who a request says that it is from, before any check. */
export function claimedMchId(authorization: string): string | undefined {
  return fieldOf(authorization, 'mchid');
}

/** The check that WeChat makes before it shows the customer the payment sheet. */
export function checkPaySign(merchant: Merchant, payment: Payment, params: PayParams): void {
  const payPackage = `prepay_id=${payment.prepayId}`;
  const signed = lines(payment.request.appid, params.timeStamp, params.nonceStr, payPackage);
  if (params.package === payPackage && isSignedBy(merchant, signed, params.paySign)) return;
  throw new SandboxProblem(400, 'invalid_pay_sign', 'payParams are not signed for this order');
}

/**
 * The headers that vouch for the body of a reply or a notification. A migrating merchant gets the
 * public key by naming it in `wantedSerial`, and otherwise the newest certificate.
 */
export function signatureHeaders(
  merchant: Merchant,
  body: string,
  wantedSerial: unknown,
): Record<string, string> {
  const { keyMode, wechatKeyId } = merchant;
  const byPublicKey =
    keyMode === 'public_key' || (keyMode === 'migrating' && wantedSerial === wechatKeyId);
  const certificate = byPublicKey ? undefined : merchant.certificates.at(-1);
  const key = keyOf(merchant, certificate?.privateKeyPem ?? merchant.wechatPrivateKeyPem);
  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce = randomHex(32);
  const signature = sign('sha256', lines(timestamp, nonce, body), key);
  return {
    'Wechatpay-Timestamp': timestamp,
    'Wechatpay-Nonce': nonce,
    'Wechatpay-Serial': certificate?.serial ?? wechatKeyId,
    'Wechatpay-Signature': signature.toString('base64'),
    'Wechatpay-Signature-Type': SCHEME,
  };
}

export function encrypt(merchant: Merchant, type: string, plaintext: string): object {
  const nonce = randomHex(12);
  const cipher = createCipheriv('aes-256-gcm', merchant.apiV3Key, nonce).setAAD(Buffer.from(type));
  const sealed = [cipher.update(plaintext), cipher.final(), cipher.getAuthTag()];
  return {
    algorithm: 'AEAD_AES_256_GCM',
    ciphertext: Buffer.concat(sealed).toString('base64'),
    associated_data: type,
    nonce,
  };
}

function fieldOf(authorization: string, name: string): string | undefined {
  return new RegExp(`[ ,]${name}="([^"]+)"`).exec(authorization)?.[1];
}

function isSignedBy(merchant: Merchant, signed: Buffer, signature: string): boolean {
  const key = keyOf(merchant, merchant.merchantPrivateKeyPem);
  return verify('sha256', signed, key, Buffer.from(signature, 'base64'));
}

function keyOf(merchant: Merchant, privateKeyPem: string): KeyObject {
  const keys = parsedKeys.get(merchant) ?? new Map<string, KeyObject>();
  const key = keys.get(privateKeyPem) ?? createPrivateKey(privateKeyPem);
  parsedKeys.set(merchant, keys.set(privateKeyPem, key));
  return key;
}

function lines(...parts: (string | Buffer)[]): Buffer {
  return Buffer.concat(parts.flatMap((part) => [Buffer.from(part), Buffer.from('\n')]));
}

function refuse(cause: string): never {
  throw new PayError('SIGN_ERROR', cause);
}
