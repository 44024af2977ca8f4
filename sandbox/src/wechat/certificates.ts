import 'reflect-metadata';
import { createPublicKey, type KeyObject, webcrypto } from 'node:crypto';
import { randomHex } from './formats.js';
import { privatePemOf } from './rsa-keys.js';

const LIFE_MS = 5 * 365 * 24 * 3_600_000;

export interface PlatformCertificate {
  serial: string;
  certificatePem: string;
  privateKeyPem: string;
  effectiveAtMs: number;
  expiresAtMs: number;
}

/** Self-signed, where WeChat's are issued by its own authority. */
export async function newPlatformCertificate(key: KeyObject): Promise<PlatformCertificate> {
  // Loaded on demand: it is large, and most merchants have no certificate.
  const { X509CertificateGenerator } = await import('@peculiar/x509');
  const algorithm = { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' };
  const adopt = (half: KeyObject, use: 'sign' | 'verify'): Promise<webcrypto.CryptoKey> =>
    webcrypto.subtle.importKey('jwk', half.export({ format: 'jwk' }), algorithm, true, [use]);
  const keys = {
    privateKey: await adopt(key, 'sign'),
    publicKey: await adopt(createPublicKey(key), 'verify'),
  };
  // The first digit keeps the number positive and 20 bytes long.
  const serial = `5${randomHex(39)}`.toUpperCase();
  const effectiveAtMs = Math.floor(Date.now() / 1000) * 1000;
  const expiresAtMs = effectiveAtMs + LIFE_MS;
  const certificate = await X509CertificateGenerator.createSelfSigned(
    {
      serialNumber: serial,
      name: 'CN=ScanVend sandbox',
      notBefore: new Date(effectiveAtMs),
      notAfter: new Date(expiresAtMs),
      signingAlgorithm: algorithm,
      keys,
    },
    webcrypto,
  );
  return {
    serial,
    certificatePem: certificate.toString('pem'),
    privateKeyPem: privatePemOf(key),
    effectiveAtMs,
    expiresAtMs,
  };
}
