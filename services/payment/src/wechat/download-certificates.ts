import { X509Certificate } from 'node:crypto';
import * as z from 'zod';
import { decrypt, Encrypted } from './encrypted.js';
import { isRefusedWith, type Outcome } from './outcome.rules.js';
import type { PayClient } from './pay-client.js';
import { failureOf, readReply } from './replies.js';
import { checkSignature, isProbe, type SigningKey } from './signature.js';

const CertificatesReply = z.object({
  data: z.array(z.object({ serial_no: z.string(), encrypt_certificate: Encrypted })),
});

export interface Download {
  /** None for a merchant who has only WeChat's public key. */
  readonly certificates: readonly SigningKey[];
  /** Undefined for a refusal without a signature. */
  readonly signedBy?: string;
}

/**
 * The reply may be signed by a certificate that it is the first to bring. Only WeChat could have
 * encrypted that with the APIv3 key, so it is decrypted first and then verifies its own reply.
 * Besides WeChat's codes, a refusal may have `wrong_api_v3_key` or a code of `checkSignature`.
 */
export async function downloadCertificates(client: PayClient): Promise<Outcome<Download>> {
  const sent = await client.exchange('v3/certificates');
  if (sent.kind !== 'answered') return sent;
  const { reply } = sent;
  if (isProbe(reply)) return { kind: 'unknown', reason: 'a probe signature' };

  const signedBy = z.string().safeParse(reply.headers['wechatpay-serial']).data;
  const failure = failureOf(reply);
  // The second is what WeChat is reported to say once a merchant's last certificate has expired.
  const hasNone = failure && isRefusedWith(failure, 'RESOURCE_NOT_EXISTS', 'NOT_ENOUGH');
  if (failure && !hasNone) return failure;
  // WeChat does not promise to sign a refusal.
  if (hasNone && !signedBy) return { kind: 'answered', reply: { certificates: [] } };

  const opened = hasNone ? NONE : open(reply.body, client.keys.apiV3Keys[0]);
  if (opened.kind !== 'answered') return opened;
  const certificates = opened.reply;
  const flaw = checkSignature([...client.keys.wechatKeys, ...certificates], reply);
  if (flaw) return { kind: 'refused', code: flaw.code, reason: flaw.message };
  return { kind: 'answered', reply: { certificates, signedBy } };
}

const NONE: Outcome<SigningKey[]> = { kind: 'answered', reply: [] };

function open(body: Buffer, apiV3Key: string): Outcome<SigningKey[]> {
  const listed = readReply(CertificatesReply, body);
  if (listed.kind !== 'answered') return listed;

  const certificates: SigningKey[] = [];
  for (const { serial_no: id, encrypt_certificate: encrypted } of listed.reply.data) {
    const pem = decrypt(encrypted, [apiV3Key]);
    if (pem === undefined) {
      const reason = 'The APIv3 key does not decrypt the certificates.';
      return { kind: 'refused', code: 'wrong_api_v3_key', reason };
    }
    const { publicKey, validTo } = new X509Certificate(pem);
    certificates.push({ id, kind: 'certificate', publicKey, expiresAt: new Date(validTo) });
  }
  return { kind: 'answered', reply: certificates };
}
