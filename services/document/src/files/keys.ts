import { randomUUID } from 'node:crypto';

// Keys are made of our own ids, never of a customer's text.

/** All that is stored of one document or one print file, which is deleted together. */
export type Prefix = `${'documents' | 'print-files'}/${string}/`;

export type Key = `uploads/${string}` | `${Prefix}${string}`;

export const UPLOADS = 'uploads/';

/** The only key that a customer can write to. */
export const uploadKey = (documentId: string): Key => `${UPLOADS}${documentId}`;

export const documentPrefix = (documentId: string): Prefix => `documents/${documentId}/`;

/** A cut is stored with the file that it was cut from. */
export const printFilePrefix = (wholeId: string): Prefix => `print-files/${wholeId}/`;

// Each try writes under a new key, and the row names the one that counts. So nothing is overwritten.
export const newOriginalKey = (id: string): Key => `${documentPrefix(id)}original-${randomUUID()}`;
export const newPagesKey = (id: string): Key => `${documentPrefix(id)}pages-${randomUUID()}.pdf`;

export function printFileKey({ id, cutFrom }: { id: string; cutFrom: string | null }): Key {
  return `${printFilePrefix(cutFrom ?? id)}${id}.pdf`;
}

export function previewKey(prefix: Prefix, size: string, page: number): Key {
  return `${prefix}${size}-${page}.jpg`;
}

export function mediaTypeOf(key: Key): string {
  if (key.endsWith('.pdf')) return 'application/pdf';
  return key.endsWith('.jpg') ? 'image/jpeg' : 'application/octet-stream';
}
