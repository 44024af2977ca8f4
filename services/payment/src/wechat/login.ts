import * as z from 'zod';
import { messageOf } from '#libs/runtime';
import type { Outcome } from './outcome.rules.js';

const LoginReply = z.union([
  z.object({ openid: z.string().regex(/^[\w-]{1,128}$/) }),
  z.object({ errcode: z.int() }),
]);

/** Answered with the customer's openid. The code works once, so this is never retried. */
export async function exchangeLoginCode(
  login: { appId: string; secret: string; code: string },
  baseUrl: string,
  timeoutMs: number,
): Promise<Outcome<string>> {
  const query = new URLSearchParams({
    appid: login.appId,
    secret: login.secret,
    js_code: login.code,
    grant_type: 'authorization_code',
  });
  const url = `${baseUrl.replace(/\/+$/, '')}/sns/jscode2session?${query.toString()}`;
  try {
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await fetch(url, { signal, redirect: 'error' });
    const reply = LoginReply.safeParse(await response.json()).data;
    if (!reply) return { kind: 'unknown', reason: `unreadable reply (HTTP ${response.status})` };
    if ('openid' in reply) return { kind: 'answered', reply: reply.openid };
    return { kind: 'refused', code: String(reply.errcode), reason: `errcode ${reply.errcode}` };
  } catch (error) {
    // Some of fetch's errors quote the URL.
    return { kind: 'unknown', reason: messageOf(error).replaceAll(login.secret, '***') };
  }
}
