import { createAccount, encodeAccount, encodeUser } from '@nats-io/jwt';
import type { PrintDispatchSettings } from '../config.js';

/** What one store can cost the hub. A limit that is left out counts as zero. */
const LIMITS = {
  conn: 0,
  // The hub goes on counting a link that died silently until its pings run out.
  leaf: 4,
  subs: 1_000,
  payload: 65_536,
  data: -1,
  imports: 2,
  exports: 0,
  wildcards: true,
};

export function createAccountKeys(): { accountKey: string; accountSeed: string } {
  const account = createAccount();
  return {
    accountKey: account.getPublicKey(),
    accountSeed: Buffer.from(account.getSeed()).toString(),
  };
}

/** An account that holds nothing but `up.>` and `down.>`, the store's own part of the centre. */
export function signAccount(
  agentId: string,
  accountKey: string,
  { natsCentreAccount: account, natsOperatorSigningSeed: signer }: PrintDispatchSettings,
): Promise<string> {
  const ways = [
    { name: 'up', type: 'service' },
    { name: 'down', type: 'stream' },
  ] as const;
  const imports = ways.map(({ name, type }) => ({
    name,
    type,
    account,
    subject: `store.${accountKey}.${name}.>`,
    local_subject: `${name}.>`,
  }));
  return encodeAccount(`agent-${agentId}`, accountKey, { imports, limits: LIMITS }, { signer });
}

/** Useless without the user key's seed, which never leaves the store. */
export function signUser(userKey: string, accountSeed: string): Promise<string> {
  return encodeUser('leaf', userKey, accountSeed);
}
