/** A request to WeChat was answered, was turned down, or may or may not have had its effect. */
export type Outcome<T> = { readonly kind: 'answered'; readonly reply: T } | Failure;

export type Failure =
  | { readonly kind: 'refused'; readonly code: string; readonly reason: string }
  | { readonly kind: 'unknown'; readonly reason: string };

export interface ErrorReply {
  readonly status: number;
  readonly code: string;
  readonly message?: string;
}

const MAX_REASON_LENGTH = 200;

/** After a 5xx or a 429 a refund may still have been accepted, so only other 4xx are a "no". */
export function judgeErrorReply({ status, code, message }: ErrorReply): Failure {
  const words = message ? `${code} (${message})` : code;
  const reason = words.replace(/\p{Control}/gu, ' ').slice(0, MAX_REASON_LENGTH);
  const isRefusal = status >= 400 && status < 500 && status !== 429;
  return isRefusal ? { kind: 'refused', code, reason } : { kind: 'unknown', reason };
}

export function isRefusedWith(outcome: Outcome<unknown>, ...codes: string[]): boolean {
  return outcome.kind === 'refused' && codes.includes(outcome.code);
}

/** Names the first field in which WeChat's report differs from our record. */
export function findMismatch(
  fields: Record<string, [reported: string | number | undefined, recorded: string | number]>,
): string | undefined {
  for (const [name, [reported, recorded]] of Object.entries(fields)) {
    if (reported !== recorded) return `WeChat gives ${name} ${reported ?? 'none'}, not ${recorded}`;
  }
  return undefined;
}
