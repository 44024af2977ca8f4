// Each store's NATS account sees only `up.>` and `down.>`. The hub puts `store.<account key>.` in
// front of them for the centre, so the subject proves which store is speaking.

const ACCOUNT_KEY = /^A[A-Z2-7]{55}$/;

/** The store that made a call. */
export interface StoreCaller {
  readonly accountKey: string;
}

export function subjectOfAnyStore(subject: string): string {
  return `store.*.${subject}`;
}

export function subjectOfStore(accountKey: string, subject: string): string {
  if (!ACCOUNT_KEY.test(accountKey)) throw new RangeError('That is not the key of a NATS account');
  return `store.${accountKey}.${subject}`;
}

export function callerOf(subject: string): StoreCaller {
  const [, accountKey = ''] = subject.split('.');
  return { accountKey };
}
