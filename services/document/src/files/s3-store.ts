import { createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { finished, pipeline } from 'node:stream/promises';
import { type BucketItem, type Client, CopyDestinationOptions, CopySourceOptions } from 'minio';
import type { DocumentSettings } from '../config.js';
import type { FileStore, SignedUpload } from './file-store.js';
import { type Key, mediaTypeOf, type Prefix, UPLOADS } from './keys.js';
import { codeOf, S3Bucket } from './s3-bucket.js';

/** The most that S3 removes in one request. */
const BATCH = 1_000;

/** Files in a private bucket. Phones and agents talk to the store itself. */
export class S3Store implements FileStore {
  private readonly bucket: S3Bucket;

  constructor(private readonly settings: DocumentSettings) {
    this.bucket = new S3Bucket(settings);
  }

  async signUpload(key: Key, maxBytes: number): Promise<SignedUpload> {
    await this.bucket.prepare();
    const { signer, name } = this.bucket;
    const policy = signer.newPostPolicy();
    policy.setBucket(name);
    policy.setKey(key);
    policy.setContentType(mediaTypeOf(key));
    policy.setContentLengthRange(1, maxBytes);
    policy.setExpires(new Date(Date.now() + this.settings.uploadUrlTtlMs));
    const { postURL, formData } = await signer.presignedPostPolicy(policy);
    return { url: postURL, fields: formData };
  }

  signDownload(key: Key): Promise<string> {
    const seconds = Math.ceil(this.settings.downloadUrlTtlMs / 1_000);
    return this.bucket.signer.presignedGetObject(this.bucket.name, key, seconds, {
      'response-content-type': mediaTypeOf(key),
      'response-cache-control': 'private, no-store',
    });
  }

  has(key: Key): Promise<boolean> {
    return this.bucket.call(async (client) => (await this.etagOf(client, key)) !== undefined);
  }

  /** A source that is replaced during the copy fails it, rather than giving a mixture. */
  copy(from: Key, to: Key): Promise<boolean> {
    const Bucket = this.bucket.name;
    return this.bucket.call(async (client) => {
      const MatchETag = await this.etagOf(client, from);
      if (MatchETag === undefined) return false;
      try {
        await client.copyObject(
          new CopySourceOptions({ Bucket, Object: from, MatchETag }),
          // Some stores let an uploader add metadata that was not signed. It stays behind.
          new CopyDestinationOptions({
            Bucket,
            Object: to,
            MetadataDirective: 'REPLACE',
            Headers: { 'Content-Type': mediaTypeOf(to) },
          }),
        );
        return true;
      } catch (error) {
        // Stores differ in how they say that the source has just gone.
        if ((await this.etagOf(client, from)) === undefined) return false;
        throw error;
      }
    });
  }

  fetch(key: Key, path: string): Promise<boolean> {
    return this.bucket.call(async (client) => {
      try {
        await pipeline(await client.getObject(this.bucket.name, key), createWriteStream(path));
        return true;
      } catch (error) {
        if (codeOf(error) === 'NoSuchKey') return false;
        throw error;
      }
    });
  }

  async put(path: string, key: Key): Promise<void> {
    const file = await open(path);
    try {
      const { size } = await file.stat();
      const headers = { 'Content-Type': mediaTypeOf(key) };
      await this.bucket.call((client) => {
        const content = file.createReadStream();
        // The client does not listen for errors of the stream.
        return Promise.all([
          client.putObject(this.bucket.name, key, content, size, headers),
          size > 0 && finished(content),
        ]);
      });
    } finally {
      await file.close();
    }
  }

  remove(key: Key): Promise<void> {
    return this.bucket.call((client) => client.removeObject(this.bucket.name, key));
  }

  removeUnder(prefix: Prefix): Promise<void> {
    const { name } = this.bucket;
    return this.bucket.call(async (client) => {
      while (await this.removeBatch(client, prefix));
      // The parts of a large file that was never finished are in no listing of objects.
      const unfinished: AsyncIterable<{ key: string }> = client.listIncompleteUploads(
        name,
        prefix,
        true,
      );
      for await (const { key } of unfinished) {
        await client.removeIncompleteUpload(name, key);
      }
    });
  }

  removeStrays(uploadedBefore: Date): Promise<boolean> {
    return this.bucket.call((client) => this.removeBatch(client, UPLOADS, uploadedBefore));
  }

  /** A 404 to a HEAD has no body, so it may be about the bucket, or come from a proxy. */
  private async etagOf(client: Client, key: Key): Promise<string | undefined> {
    try {
      return (await client.statObject(this.bucket.name, key)).etag;
    } catch (error) {
      if (codeOf(error) !== 'NotFound') throw error;
      if (await client.bucketExists(this.bucket.name)) return undefined;
      throw new Error('it does not exist', { cause: error });
    }
  }

  /** Returns whether more may wait. */
  private async removeBatch(client: Client, prefix: string, before?: Date): Promise<boolean> {
    const listing: AsyncIterable<BucketItem> = client.listObjectsV2(this.bucket.name, prefix, true);
    const keys: string[] = [];
    for await (const { name, lastModified } of listing) {
      if (name === undefined || (before && lastModified >= before)) continue;
      if (keys.push(name) === BATCH) break;
    }
    // The answer is 200 even when some were not removed, and lists those.
    const failures = await client.removeObjects(this.bucket.name, keys);
    if (failures.length === 0) return keys.length === BATCH;
    throw new Error(`${failures.length} could not be removed: ${JSON.stringify(failures[0])}`);
  }
}
