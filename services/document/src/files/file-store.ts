import type { Key, Prefix } from './keys.js';

/** A multipart POST to the URL: the fields, then `file`. */
export interface SignedUpload {
  readonly url: string;
  readonly fields: Record<string, string>;
}

/** Private files. Each appears whole or not at all, and is durable once the call returns. */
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
}
