import { createPrivateKey, createPublicKey, sign } from 'node:crypto';
import { fromSeed, type KeyPair, Prefix } from '@nats-io/nkeys';
import { Codec } from '@nats-io/nkeys/lib/codec.js';

export type { KeyPair };

/** Answers a server's challenge, in the form that the NATS client takes. */
type Authenticator = (nonce?: string) => { jwt: string; nkey: string; sig: string };

/** What stands before an Ed25519 seed in PKCS #8 (RFC 8410). */
const PKCS8_HEAD = Buffer.from('302e020100300506032b657004220420', 'hex');

const KEY_BYTES = 32;

/**
 * A NATS key pair that signs with Node's Ed25519. The library's own is plain JavaScript, and derives
 * the public key again for each use, which holds up the event loop for tens of milliseconds.
 */
export function keyPairOf(seed: string | Uint8Array): KeyPair {
  const encoded = Buffer.from(seed);
  const { prefix, buf: secret } = Codec.decodeSeed(encoded);
  const key = createPrivateKey({
    key: Buffer.concat([PKCS8_HEAD, secret]),
    format: 'der',
    type: 'pkcs8',
  });
  const point = createPublicKey(key).export({ format: 'der', type: 'spki' }).subarray(-KEY_BYTES);
  return Object.assign(fromSeed(encoded), {
    getPublicKey: () => Buffer.from(Codec.encode(prefix, point)).toString(),
    getPrivateKey: () => Codec.encode(Prefix.Private, Buffer.concat([secret, point])),
    sign: (input: Uint8Array) => sign(null, input, key),
  });
}

/** Logs in with the content of a credentials file. No error that it throws quotes the file. */
export function authenticatorOf(creds: Uint8Array): Authenticator {
  const text = Buffer.from(creds).toString();
  const jwt = /BEGIN NATS USER JWT-+\s+(\S+)/.exec(text)?.[1];
  const seed = /^\s*(SU[A-Z2-7]{56})\s/m.exec(text)?.[1];
  if (!jwt || !seed) throw new Error("The credentials lack a user's JWT or seed");
  const user = keyPairOf(seed);
  return (nonce = '') => ({
    jwt,
    nkey: user.getPublicKey(),
    sig: Buffer.from(user.sign(Buffer.from(nonce))).toString('base64'),
  });
}
