import { fmtCreds } from '@nats-io/jwt';
import { fromSeed, Prefix } from '@nats-io/nkeys';
import { Codec } from '@nats-io/nkeys/lib/codec.js';
import fc from 'fast-check';
import { credsAuthenticator } from 'nats';
import { authenticatorOf, keyPairOf } from './key-pair.js';

const JWT = 'eyJ0eXAiOiJKV1QifQ.eyJuYW1lIjoiYS1iX2MifQ.c2lnbmVk';
const USER_SEED = Codec.encodeSeed(Prefix.User, new Uint8Array(32).fill(7));
const CREDS = fmtCreds(JWT, fromSeed(USER_SEED));

const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

it("gives the library's own keys and signatures", () => {
  const kinds = fc.constantFrom(Prefix.Operator, Prefix.Account, Prefix.User);
  const secrets = fc.uint8Array({ minLength: 32, maxLength: 32 });
  fc.assert(
    fc.property(kinds, secrets, fc.uint8Array(), (kind, secret, message) => {
      const seed = Codec.encodeSeed(kind, secret);
      const [ours, theirs] = [keyPairOf(seed), fromSeed(seed)].map((key) => [
        key.getPublicKey(),
        ...[key.getSeed(), key.getPrivateKey(), key.sign(message)].map(hex),
      ]);
      expect(ours).toEqual(theirs);
    }),
    { seed: 1, numRuns: 10 },
  );
});

it('refuses a seed with a wrong letter, and a public key', () => {
  const seed = Buffer.from(USER_SEED).toString();

  expect(() => keyPairOf(`${seed.slice(0, 9)}2${seed.slice(10)}`)).toThrow('checksum');
  expect(() => keyPairOf(keyPairOf(seed).getPublicKey())).toThrow('invalid seed');
});

it.each(['\n', '\r\n', '\n  '])(
  "answers a server's nonce as the client would, with %j between the lines",
  (end) => {
    const saved = Buffer.from(Buffer.from(CREDS).toString().replaceAll('\n', end));

    expect(authenticatorOf(saved)('a nonce')).toEqual(credsAuthenticator(CREDS)('a nonce'));
  },
);

it.each([/BEGIN NATS USER JWT/, /^SU.*/m])('refuses credentials without %s', (part) => {
  const cut = Buffer.from(Buffer.from(CREDS).toString().replace(part, ''));

  expect(() => authenticatorOf(cut)).toThrow("lack a user's JWT or seed");
});
