import { isDeepStrictEqual } from 'node:util';
import { createAccount, encodeAccount, encodeUser, fromPublic } from '@nats-io/jwt';
import jsonwebtoken, { type JwtPayload } from 'jsonwebtoken';
import { type KeyPair, keyPairOf } from '#libs/nkeys';
import { type AccountHolder, accountClaims } from './account.rules.js';

export function createAccountKeys(): { accountKey: string; accountSeed: string } {
  const account = keyPairOf(createAccount().getSeed());
  return {
    accountKey: account.getPublicKey(),
    accountSeed: Buffer.from(account.getSeed()).toString(),
  };
}

/** Signs the stores' accounts with the operator's key. */
export class AccountSigner {
  private readonly signer: KeyPair;

  constructor(
    signingSeed: string,
    private readonly centreAccount: string,
  ) {
    this.signer = keyPairOf(signingSeed);
  }

  sign(agent: AccountHolder): Promise<string> {
    const claims = accountClaims(agent, this.centreAccount);
    return encodeAccount(`agent-${agent.id}`, agent.accountKey, claims, { signer: this.signer });
  }

  /** By content: `iat` counts whole seconds on several clocks, and cannot tell which is newer. */
  isCurrent(agent: AccountHolder, accountJwt: string): boolean {
    const { iss, nats } = readClaims(accountJwt);
    const wanted = { ...accountClaims(agent, this.centreAccount), type: 'account', version: 2 };
    return iss === this.signer.getPublicKey() && isDeepStrictEqual(nats, wanted);
  }
}

/** Checking a signature takes milliseconds, too long for every store every minute. The hub does it. */
function readClaims(accountJwt: string): JwtPayload {
  try {
    return jsonwebtoken.decode(accountJwt, { json: true }) ?? {};
  } catch {
    return {};
  }
}

export function isUserKey(key: string): boolean {
  try {
    // `fromPublic` checks the checksum, but neither the kind of key nor its length.
    return /^U[A-Z2-7]{55}$/.test(fromPublic(key).getPublicKey());
  } catch {
    return false;
  }
}

/** Useless without the user key's seed, which never leaves the store. */
export function signUser(userKey: string, accountSeed: string): Promise<string> {
  return encodeUser('leaf', userKey, keyPairOf(accountSeed));
}
