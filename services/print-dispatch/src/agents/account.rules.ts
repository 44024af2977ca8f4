/** What one store can cost the hub. A limit that is left out counts as zero. */
const LIMITS = {
  conn: 0,
  // The hub goes on counting a link that died silently until its pings run out.
  leaf: 4,
  subs: 1_000,
  payload: 65_536,
  data: -1,
  imports: 3,
  exports: 0,
  wildcards: true,
};

/**
 * A revocation covers the users signed up to its time, in seconds. The real time would miss one
 * that a racing enrolment signs a second later, or that a replica with a fast clock has signed.
 */
const END_OF_TIME = Date.UTC(9999, 0) / 1_000;

/** Each joins a subject of the store's to one under its prefix in the centre. */
const WAYS = [
  { name: 'up', type: 'service', local: 'up.>', remote: 'up.>' },
  { name: 'down', type: 'stream', local: 'down.>', remote: 'down.>' },
  // A dead end. Without it the hub would join this subject to its system account, and a store that
  // named it as its reply subject would have the centre's answer go there in the centre's name.
  { name: 'jetstream', type: 'service', local: '$JS.API.>', remote: 'up.nowhere.>' },
] as const;

export interface AccountHolder {
  readonly id: string;
  readonly accountKey: string;
  readonly revokedAt: Date | null;
}

export interface AccountClaims {
  readonly limits: typeof LIMITS;
  readonly imports?: Import[];
  readonly revocations?: Record<string, number>;
}

interface Import {
  readonly name: string;
  readonly type: 'service' | 'stream';
  readonly account: string;
  readonly subject: string;
  readonly local_subject: string;
}

/** An account holds nothing but `up.>` and `down.>`, the store's own part of the centre. */
export function accountClaims(agent: AccountHolder, centreAccount: string): AccountClaims {
  if (agent.revokedAt) return { limits: LIMITS, revocations: { '*': END_OF_TIME } };

  const imports = WAYS.map(({ name, type, local, remote }) => ({
    name,
    type,
    account: centreAccount,
    subject: `store.${agent.accountKey}.${remote}`,
    local_subject: local,
  }));
  return { limits: LIMITS, imports };
}
