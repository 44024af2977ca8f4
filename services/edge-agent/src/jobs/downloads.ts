import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import { messageOf } from '#libs/runtime';
import { AgentFolder } from '../agent-folder.js';
import type { Lease } from '../link/centre.js';
import { isLoopback } from '../loopback.js';
import { jobKeyOf } from './journal-entry.js';

const MAX_FILE_MIB = 512;

/** Customers' files, each kept only until it has been sent. */
@Injectable()
export class Downloads {
  constructor(private readonly folder: AgentFolder) {}

  /** Returns the file's path, and only if it is the file that was priced. */
  async fetch(lease: Lease, stopping: AbortSignal): Promise<string> {
    const file = this.fileOf(lease);
    // Not AbortSignal.timeout: inside `any`, Node 20 may collect it before it fires.
    const lapse = new AbortController();
    const timer = setTimeout(
      () => lapse.abort(new Error('the lease ran out')),
      lease.deadline.remainingMs(),
    );
    const sha256 = await download(
      lease.downloadUrl,
      file,
      AbortSignal.any([stopping, lapse.signal]),
    )
      .catch((error: unknown) => {
        // fetch says only "fetch failed", and keeps the reason in its cause.
        const reason = messageOf((error instanceof TypeError && error.cause) || error);
        throw new Error(`The download failed: ${reason}`, { cause: error });
      })
      .finally(() => clearTimeout(timer));
    if (sha256 !== lease.sha256) throw new Error('The downloaded file has the wrong hash');
    return file;
  }

  async erase(attempt: Pick<Lease, 'attemptId'>): Promise<void> {
    // On Windows a file stays locked for a moment after its reader has been ended.
    await rm(this.fileOf(attempt), { force: true, recursive: true, maxRetries: 5 });
  }

  /** Named after the job, since that is how a job gets its name on Windows. */
  private fileOf({ attemptId }: Pick<Lease, 'attemptId'>): string {
    return join(this.folder.downloadsDir, `${jobKeyOf({ attemptId }).name}.pdf`);
  }
}

async function download(url: string, file: string, signal: AbortSignal): Promise<string> {
  const { protocol, host } = new URL(url);
  if (protocol !== 'https:' && !(protocol === 'http:' && isLoopback(host))) {
    throw new Error("a customer's file travels only over https");
  }

  const { ok, status, body } = await fetch(url, { signal, redirect: 'error' });
  if (!ok || !body) {
    await body?.cancel();
    throw new Error(`HTTP ${status}`);
  }

  const hash = createHash('sha256');
  async function* measured(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    let sizeBytes = 0;
    for await (const chunk of chunks) {
      sizeBytes += chunk.length;
      if (sizeBytes > MAX_FILE_MIB * 2 ** 20) throw new Error(`it is over ${MAX_FILE_MIB} MiB`);
      hash.update(chunk);
      yield chunk;
    }
  }
  await pipeline(measured(body), createWriteStream(file, { mode: 0o600 }));
  return hash.digest('hex');
}
