import { join } from 'node:path';
import {
  createAccount,
  createOperator,
  createUser,
  encodeAccount,
  encodeOperator,
  encodeUser,
  fmtCreds,
} from '@nats-io/jwt';
import type { User } from '@nats-io/jwt';
import type { CentralService } from '#libs/contracts';
import { type KeyPair, keyPairOf } from '#libs/nkeys';
import { CLI_PERMISSIONS, type Permissions, permissionsOf } from './nats-permissions.js';
import { keepSecret, makePrivateDir } from './private-files.js';

// A limit that is left out counts as zero.
const UNLIMITED = { subs: -1, data: -1, payload: -1, imports: -1, exports: -1, conn: -1 };
const UNLIMITED_JETSTREAM = { mem_storage: -1, disk_storage: -1, streams: -1, consumer: -1 };

export type HubUser = CentralService | 'cli';

/** Returns the seed in the file of this name, which `make` supplies on first use. */
export type KeepSeed = (file: string, make: () => string) => Promise<string> | string;

export interface HubAccount {
  publicKey: string;
  jwt: string;
  /** The content of a credentials file for a user who may do anything in the account. */
  creds: Uint8Array;
}

export interface HubAccounts {
  operatorJwt: string;
  operatorSigningSeed: string;
  system: HubAccount;
  centre: HubAccount;
  /** Signs credentials for the centre's account, with the permissions that this user needs. */
  credsOf: (user: HubUser) => Promise<Uint8Array>;
}

/** Signs the hub's operator and accounts with the keys in `dir`, made on first use. */
export async function signHubAccounts(dir: string): Promise<HubAccounts> {
  await makePrivateDir(dir);
  return signWithSeeds((file, make) => keepSecret(join(dir, file), make));
}

export async function signWithSeeds(keepSeed: KeepSeed): Promise<HubAccounts> {
  const keepKey = async (name: string, create: () => KeyPair): Promise<KeyPair> => {
    const seed = await keepSeed(`${name}.seed`, () => seedOf(create()));
    try {
      return keyPairOf(seed);
    } catch (cause) {
      throw new Error(`${name}.seed does not hold a NATS seed.`, { cause });
    }
  };
  const operator = await keepKey('operator', createOperator);
  const signer = await keepKey('operator-signing', createOperator);
  const systemKey = await keepKey('sys-account', createAccount);
  const centreKey = await keepKey('centre-account', createAccount);

  const signUser = async (
    name: string,
    issuer: KeyPair,
    may?: Permissions,
  ): Promise<Uint8Array> => {
    const user = await keepKey(`${name.toLowerCase()}-user`, createUser);
    // The WebSocket port is open to the world, and is for the stores alone.
    const claims = { ...may, allowed_connection_types: ['STANDARD'] } as Partial<User>;
    return fmtCreds(await encodeUser(name, user, issuer, claims), user);
  };
  const signAccount = async (
    name: string,
    key: KeyPair,
    claims: Parameters<typeof encodeAccount>[2],
  ): Promise<HubAccount> => ({
    publicKey: key.getPublicKey(),
    jwt: await encodeAccount(name, key, claims, { signer }),
    creds: await signUser(name, key),
  });

  const system = await signAccount('SYS', systemKey, {
    limits: { ...UNLIMITED, wildcards: true, leaf: 0 },
  });
  const centre = await signAccount('CENTRE', centreKey, {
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

  const credsOf = (user: HubUser): Promise<Uint8Array> =>
    signUser(user, centreKey, user === 'cli' ? CLI_PERMISSIONS : permissionsOf(user));
  return { operatorJwt, operatorSigningSeed: seedOf(signer), system, centre, credsOf };
}

/** The part of a hub's configuration that lets these accounts in. It holds no seed. */
export function authorisation({ operatorJwt, system, centre }: HubAccounts): string {
  return `operator: "${operatorJwt}"
system_account: "${system.publicKey}"
resolver_preload {
  ${system.publicKey}: "${system.jwt}"
  ${centre.publicKey}: "${centre.jwt}"
}

# A service logs in with one line that lists its permissions, and the default allows 4 KiB.
max_control_line: 32768
`;
}

function seedOf(key: KeyPair): string {
  return Buffer.from(key.getSeed()).toString();
}
