import http from 'node:http';
import https from 'node:https';
import { Client } from 'minio';
import { messageOf } from '#libs/runtime';
import type { DocumentSettings } from '../config.js';
import { StoreUnavailable } from './file-store.js';

/** The way to the bucket: each call has a time limit, and the first one makes a missing bucket. */
export class S3Bucket {
  readonly name: string;
  /** Only signs. It knows the region, so it never calls the public endpoint. */
  readonly signer: Client;
  private wasFound = false;

  constructor(private readonly settings: DocumentSettings) {
    this.name = settings.s3Bucket;
    this.signer = this.clientOf(settings.s3PublicEndpoint ?? settings.s3Endpoint);
  }

  /** The client takes no signal, so each call gets its own, whose requests end at the deadline. */
  async call<T>(work: (client: Client) => Promise<T>): Promise<T> {
    const { s3Endpoint, s3TimeLimitMs } = this.settings;
    const deadline = AbortSignal.timeout(s3TimeLimitMs);
    const client = this.clientOf(s3Endpoint, deadline);
    try {
      if (!this.wasFound) await this.findOrMake(client);
      return await work(client);
    } catch (cause) {
      const why = deadline.aborted ? `no answer within ${s3TimeLimitMs} ms` : explain(cause);
      throw new StoreUnavailable(`Bucket ${this.name} at ${s3Endpoint}: ${why}`, { cause });
    }
  }

  /** Reaches the store only until it has done so once. */
  async prepare(): Promise<void> {
    if (!this.wasFound) await this.call(() => Promise.resolve());
  }

  private async findOrMake(client: Client): Promise<void> {
    if (!(await client.bucketExists(this.name))) {
      await client.makeBucket(this.name, this.settings.s3Region).catch(async (error: unknown) => {
        // Another call or replica may have been quicker.
        if (await client.bucketExists(this.name)) return;
        throw new Error(`it does not exist, and could not be created: ${explain(error)}`);
      });
    }
    this.wasFound = true;
  }

  private clientOf(endpoint: string, signal?: AbortSignal): Client {
    const { protocol, hostname, port } = new URL(endpoint);
    const useSSL = protocol === 'https:';
    const request = (options: http.RequestOptions, answer: () => void): http.ClientRequest =>
      (useSSL ? https : http).request({ ...options, signal }, answer);
    return new Client({
      endPoint: hostname,
      port: Number(port),
      useSSL,
      region: this.settings.s3Region,
      accessKey: this.settings.s3AccessKey,
      secretKey: this.settings.s3SecretKey,
      transport: { request: request as typeof http.request },
      // Each part is held in memory and hashed on the event loop.
      partSize: 8 * 2 ** 20,
      // Whoever called will try again.
      retryOptions: { disableRetry: true },
    });
  }
}

export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}

/** Some errors of S3 and of sockets have a code and no message. */
function explain(error: unknown): string {
  return messageOf(error) || (codeOf(error) ?? 'it failed without a reason');
}
