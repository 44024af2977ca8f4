import { join } from 'node:path';
import {
  createAccount,
  createOperator,
  createUser,
  encodeAccount,
  encodeOperator,
  encodeUser,
  fmtCreds,
  fromSeed,
} from '@nats-io/jwt';
import type { KeyPair } from '@nats-io/jwt';
import { keepSecret, makePrivateDir } from './private-files.js';

// A limit that is left out counts as zero.
const UNLIMITED = { subs: -1, data: -1, payload: -1, imports: -1, exports: -1, conn: -1 };
const UNLIMITED_JETSTREAM = { mem_storage: -1, disk_storage: -1, streams: -1, consumer: -1 };

export interface HubAccount {
  publicKey: string;
  jwt: string;
  /** The content of a credentials file for the account's one user. */
  creds: Uint8Array;
}

export interface HubAccounts {
  operatorJwt: string;
  operatorSigningSeed: string;
  system: HubAccount;
  centre: HubAccount;
}

/** Signs the hub's operator and accounts with the keys in `dir`, which are made on first use. */
export async function signHubAccounts(dir: string): Promise<HubAccounts> {
  await makePrivateDir(dir);
  const keepKey = async (name: string, create: () => KeyPair): Promise<KeyPair> =>
    fromSeed(Buffer.from(await keepSecret(join(dir, `${name}.seed`), () => seedOf(create()))));

  const operator = await keepKey('operator', createOperator);
  const signer = await keepKey('operator-signing', createOperator);

  const signAccount = async (
    name: string,
    claims: Parameters<typeof encodeAccount>[2],
  ): Promise<HubAccount> => {
    const account = await keepKey(`${name.toLowerCase()}-account`, createAccount);
    const user = await keepKey(`${name.toLowerCase()}-user`, createUser);
    return {
      publicKey: account.getPublicKey(),
      jwt: await encodeAccount(name, account, claims, { signer }),
      creds: fmtCreds(await encodeUser(name, user, account), user),
    };
  };

  const system = await signAccount('SYS', { limits: { ...UNLIMITED, wildcards: true, leaf: 0 } });
  const centre = await signAccount('CENTRE', {
    limits: { ...UNLIMITED, ...UNLIMITED_JETSTREAM, wildcards: true, leaf: 0 },
    // An account can import these only with its own key as the second token, so the subject
    // proves which store sent a message.
    exports: [
      { name: 'up', subject: 'store.*.up.>', type: 'service', account_token_position: 2 },
      { name: 'down', subject: 'store.*.down.>', type: 'stream', account_token_position: 2 },
    ],
  });
  const operatorJwt = await encodeOperator('ScanVend', operator, {
    signing_keys: [signer.getPublicKey()],
    system_account: system.publicKey,
  });
  return { operatorJwt, operatorSigningSeed: seedOf(signer), system, centre };
}

function seedOf(key: KeyPair): string {
  return Buffer.from(key.getSeed()).toString();
}
