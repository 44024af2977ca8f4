import Taro from '@tarojs/taro';
import { host } from '../host';
import { Failure, refusalOf } from './failure';
import type { Stopper } from './stopper';

/** Above the gateway's longest wait, which is for a print file. */
const TIMEOUT_MS = 58_000;

export interface Request {
  readonly method: 'GET' | 'POST' | 'DELETE';
  readonly url: string;
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
  readonly stopper?: Stopper;
}

/** Gives the body of a 2xx, and throws a `Failure` otherwise. */
export async function send({ method, url, body, headers, stopper }: Request): Promise<unknown> {
  const task = Taro.request<unknown>({
    method,
    url: host.gatewayUrl + url,
    // WeChat calls every request JSON, and an empty one is not.
    ...(method !== 'GET' && { data: JSON.stringify(body ?? {}) }),
    header: { 'Content-Type': 'application/json', ...headers },
    timeout: TIMEOUT_MS,
  });
  stopper?.watch(task);

  const reply = await task.catch(() => undefined);
  if (reply && reply.statusCode >= 300) throw refusalOf(reply.statusCode, reply.data);
  // A reply that was cut short, or a hotspot's login page, is no answer either.
  if (typeof reply?.data !== 'object' || !reply.data) throw new Failure({ code: 'network' });
  return reply.data;
}
