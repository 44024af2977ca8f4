import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import * as z from 'zod';
import { messageOf } from '#libs/runtime';
import type { Outcome } from '../wechat/outcome.rules.js';
import type { PayClient } from '../wechat/pay-client.js';

/** Unpacked. About three million rows. */
const MAX_BILL_BYTES = 2 ** 30;
const DOWNLOAD_TIME_LIMIT_MS = 90_000;

const Ticket = z
  .object({
    hash_type: z.literal('SHA1'),
    hash_value: z.string().regex(/^[\da-f]{40}$/i),
    download_url: z.url(),
  })
  .transform((reply) => ({ sha1: reply.hash_value.toLowerCase(), url: reply.download_url }));

/** WeChat signs this, but not the download, which is trusted only by its hash. */
export type Ticket = z.infer<typeof Ticket>;

export function applyForBill(client: PayClient, date: string): Promise<Outcome<Ticket>> {
  return client.send(Ticket, `v3/bill/tradebill?bill_date=${date}&bill_type=ALL&tar_type=GZIP`);
}

/** Unpacks the bill into a file. Returns what went wrong, if anything did. */
export async function downloadBill(
  client: PayClient,
  ticket: Ticket,
  file: string,
): Promise<string | undefined> {
  const signal = AbortSignal.timeout(DOWNLOAD_TIME_LIMIT_MS);
  const download = await client.download(ticket.url, signal);
  if (download.kind !== 'answered') return download.reason;

  const hash = createHash('sha1');
  async function* measured(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    let sizeBytes = 0;
    for await (const chunk of chunks) {
      sizeBytes += chunk.length;
      if (sizeBytes > MAX_BILL_BYTES) throw new Error('it is over 1 GiB');
      hash.update(chunk);
      yield chunk;
    }
  }

  try {
    await pipeline(download.reply, createGunzip(), measured, createWriteStream(file), { signal });
  } catch (error) {
    return messageOf(error);
  }
  return hash.digest('hex') === ticket.sha1
    ? undefined
    : 'its SHA1 is not the one that WeChat signed';
}
