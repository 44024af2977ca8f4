import 'reflect-metadata';
import { KeyObject, webcrypto } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LOOPBACK } from '../processes/ports.js';
import { writePrivateFile } from './private-files.js';

const LIFE_MS = 20 * 365 * 86_400_000;

/** A self-signed certificate for an IP address and any host names, and its key, both in PEM. */
export async function selfSigned(
  name: string,
  ip: string,
  hosts: readonly string[] = [],
): Promise<{ cert: string; key: string }> {
  // Loaded on demand: it is large, and only a first start needs it.
  const x509 = await import('@peculiar/x509');
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const keys = await webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned(
    {
      name: `CN=${name}`,
      signingAlgorithm: algorithm,
      keys,
      notAfter: new Date(Date.now() + LIFE_MS),
      extensions: [
        new x509.SubjectAlternativeNameExtension([
          { type: 'ip', value: ip },
          ...hosts.map((value) => ({ type: 'dns' as const, value })),
        ]),
      ],
    },
    webcrypto,
  );
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' });
  return { cert: certificate.toString('pem'), key: key.toString() };
}

/** Makes `certificate.pem` and `key.pem` in the folder on first use, and returns the former's path. */
export async function keepLoopbackCertificate(dir: string): Promise<string> {
  const file = join(dir, 'certificate.pem');
  if (!existsSync(file)) {
    const { cert, key } = await selfSigned('ScanVend local stack', LOOPBACK);
    await writePrivateFile(join(dir, 'key.pem'), key);
    await writePrivateFile(file, cert);
  }
  return file;
}
