import type { Key, Prefix } from './keys.js';

/** A multipart POST to the URL: the fields, then `file`. */
export interface SignedUpload {
  readonly url: string;
  readonly fields: Record<string, string>;
}

/** The store is away, slow or set up wrongly. It says nothing about the file: try again. */
export class StoreUnavailable extends Error {}

/**
 * Private files. Each appears whole or not at all, and is durable once the call returns. A store
 * that cannot tell whether it has a file throws, and never answers that there is none.
 */
export abstract class FileStore {
  abstract signUpload(key: Key, maxBytes: number): Promise<SignedUpload>;

  abstract signDownload(key: Key): Promise<string>;

  abstract has(key: Key): Promise<boolean>;

  /** Returns false if there is no such file. */
  abstract copy(from: Key, to: Key): Promise<boolean>;

  /** Copies a file to a local path. Returns false if there is no such file. */
  abstract fetch(key: Key, path: string): Promise<boolean>;

  abstract put(path: string, key: Key): Promise<void>;

  abstract remove(key: Key): Promise<void>;

  abstract removeUnder(prefix: Prefix): Promise<void>;

  /** Removes a batch of uploads from before then and of unfinished writes. True if more may wait. */
  abstract removeStrays(uploadedBefore: Date): Promise<boolean>;
}
