import { randomBytes } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';

/** WeChat sends these now and then, to find merchants who do not verify. */
export function probeSignature(): string {
  return `WECHATPAY/SIGNTEST/${randomBytes(240).toString('base64')}`;
}

/** Still well formed, so that nothing but the signature gives it away. */
export function alterSignedJson(body: string): string {
  return body.replace('{', '{"altered":true,');
}

/** Still a bill that adds up, so that nothing but the hash gives it away. */
export function alterBill(file: Buffer, gzipped: boolean): Buffer {
  if (gzipped) return gzipSync(alterBill(gunzipSync(file), false));
  return Buffer.from(file.toString().replace(',`OTHERS,', ',`CMB_DEBIT,'));
}
