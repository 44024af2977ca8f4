import * as z from 'zod';
import { CallFailed } from '#libs/messaging';
import { messageOf } from '#libs/runtime';

const MAX_REPLY_KIB = 256;
const PROBLEM = z.object({ code: z.string(), detail: z.string() });

/** The centre will not serve this caller, or not now. It says nothing about a job. */
export class CentreProblem extends CallFailed {
  constructor(
    readonly code: string,
    detail: string,
    readonly status?: number,
  ) {
    super(detail);
  }
}

export interface Post<Reply> {
  readonly centreUrl: string;
  /** Below `/v1/agent/`. */
  readonly route: string;
  readonly token?: string;
  readonly body: unknown;
  readonly reply: z.ZodType<Reply>;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

/** Throws `CallFailed` for anything but the expected reply, such as a captive portal's page. */
export async function postJson<Reply>(post: Post<Reply>): Promise<Reply> {
  const url = `${post.centreUrl.replace(/\/+$/, '')}/v1/agent/${post.route}`;
  const { status, json } = await exchange(url, post);

  const reply = post.reply.safeParse(json);
  if (status === 200 && reply.success) return reply.data;
  const problem = PROBLEM.safeParse(json);
  if (status >= 400 && problem.success)
    throw new CentreProblem(problem.data.code, problem.data.detail, status);
  throw new CallFailed(`${url} did not answer as the centre does (HTTP ${status})`);
}

async function exchange(
  url: string,
  { token, body, timeoutMs, signal }: Post<unknown>,
): Promise<{ status: number; json: unknown }> {
  // Not AbortSignal.any, which in Node 20 leaks from a long-lived signal and can lose a timeout.
  const ending = new AbortController();
  const stop = (): void => ending.abort();
  const timer = setTimeout(() => ending.abort(new Error('it timed out')), timeoutMs);
  signal?.addEventListener('abort', stop);
  try {
    signal?.throwIfAborted();
    const response = await fetch(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(body),
      redirect: 'error',
      signal: ending.signal,
    });
    return { status: response.status, json: await readJson(response) };
  } catch (error) {
    // fetch says only "fetch failed", and keeps the reason in its cause.
    const reason = reasonOf((error as Error).cause ?? error);
    throw new CallFailed(`${url} gave no answer: ${reason}`, { cause: error });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  }
}

/** Undefined if the body is not JSON. */
async function readJson({ body }: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let sizeBytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    sizeBytes += chunk.length;
    if (sizeBytes > MAX_REPLY_KIB * 1_024) throw new Error(`it sent over ${MAX_REPLY_KIB} KiB`);
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    return undefined;
  }
}

/** A host with several addresses fails with one error for each, and no message of its own. */
function reasonOf(error: unknown): string {
  return messageOf(error instanceof AggregateError ? error.errors[0] : error);
}
