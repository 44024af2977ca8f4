import * as z from 'zod';
import { messageOf } from '#libs/runtime';
import type { Failure } from './robot.rules.js';

const Reply = z.object({ errcode: z.number() });

const CODES: Readonly<Record<number, Failure['code']>> = {
  45009: 'rate_limited',
  93000: 'invalid_key',
};

/** WeCom answers 200 whatever happens. Its `errmsg` is left out: it has this server's address. */
export async function postText(
  { baseUrl, key, timeoutMs }: { baseUrl: string; key: string; timeoutMs: number },
  content: string,
): Promise<Failure | undefined> {
  const url = `${baseUrl.replace(/\/+$/, '')}/cgi-bin/webhook/send?key=${encodeURIComponent(key)}`;
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ msgtype: 'text', text: { content } }),
      redirect: 'error',
      signal: AbortSignal.timeout(timeoutMs),
    });
    const reply = Reply.safeParse(await response.json().catch(() => undefined)).data;
    if (!reply)
      return { code: 'unreachable', detail: `unreadable reply (HTTP ${response.status})` };
    if (reply.errcode === 0) return undefined;
    return { code: CODES[reply.errcode] ?? 'refused', detail: `errcode ${reply.errcode}` };
  } catch (error) {
    // Some of fetch's errors quote the URL.
    return { code: 'unreachable', detail: messageOf(error).replaceAll(key, '***') };
  }
}
