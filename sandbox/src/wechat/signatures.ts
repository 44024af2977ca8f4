import { createCipheriv, sign, verify } from 'node:crypto';
import { SandboxProblem } from '../problem.js';
import type { PayParams } from './control-requests.js';
import { randomHex } from './formats.js';
import type { Merchant, Merchants } from './merchants.js';
import { PayError } from './pay-error.js';
import type { Payment } from './records.js';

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
  if (!isSignedBy(merchants, merchant, signed, field('signature'))) {
    refuse('The signature does not match the request');
  }
  return merchant;
}

/** Who a request says that it is from, before any check. */
export function claimedMchId(authorization: string): string | undefined {
  return fieldOf(authorization, 'mchid');
}

/** The check that WeChat makes before it shows the customer the payment sheet. */
export function checkPaySign(merchants: Merchants, payment: Payment, params: PayParams): void {
  const merchant = merchants.get(payment.request.mchid);
  const payPackage = `prepay_id=${payment.prepayId}`;
  const signed = lines(payment.request.appid, params.timeStamp, params.nonceStr, payPackage);
  const verified = isSignedBy(merchants, merchant, signed, params.paySign);
  if (verified && params.package === payPackage) return;
  throw new SandboxProblem(400, 'invalid_pay_sign', 'payParams are not signed for this order');
}

/**
 * The headers that vouch for the body of a reply or a notification. A migrating merchant gets the
 * public key unless `wantedSerial` is something else, and then the newest certificate.
 */
export function signatureHeaders(
  merchants: Merchants,
  merchant: Merchant,
  body: string,
  wantedSerial = merchant.wechatKeyId,
): Record<string, string> {
  const { keyMode, wechatKeyId } = merchant;
  const byPublicKey =
    keyMode === 'public_key' || (keyMode === 'migrating' && wantedSerial === wechatKeyId);
  const certificate = byPublicKey ? undefined : merchant.certificates.at(-1);
  const key = merchants.parseKey(certificate?.privateKeyPem ?? merchant.wechatPrivateKeyPem);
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

export function encryptResource(merchant: Merchant, type: string, resource: object): object {
  return { original_type: type, ...encrypt(merchant, type, JSON.stringify(resource)) };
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

function isSignedBy(
  merchants: Merchants,
  merchant: Merchant,
  signed: Buffer,
  signature: string,
): boolean {
  const key = merchants.parseKey(merchant.merchantPrivateKeyPem);
  return verify('sha256', signed, key, Buffer.from(signature, 'base64'));
}

function lines(...parts: (string | Buffer)[]): Buffer {
  return Buffer.concat(parts.flatMap((part) => [Buffer.from(part), Buffer.from('\n')]));
}

function refuse(cause: string): never {
  throw new PayError('SIGN_ERROR', cause);
}
