import { createHmac, hkdfSync, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Refusal } from '#libs/contracts';
import { DocumentSettings } from '../config.js';
import type { SignedUpload } from './file-store.js';
import type { Key } from './keys.js';

export const FILES_ROUTE = '/files';

/** What a request claims, as it arrived. */
export type Claims = Readonly<Record<string, unknown>>;

export interface UploadGrant {
  readonly key: Key;
  readonly maxBytes: number;
}

const SIGNED_CLAIMS = {
  upload: ['key', 'maxBytes', 'expires'],
  download: ['key', 'expires'],
} as const;

type Action = keyof typeof SIGNED_CLAIMS;

/** Grants one action on one file for a short time. The signature is the only authority. */
@Injectable()
export class UrlSigner {
  readonly #key: Buffer;
  private readonly baseUrl: string;

  constructor(private readonly settings: DocumentSettings) {
    const secret = Buffer.from(settings.secretsKey, 'hex');
    this.#key = Buffer.from(hkdfSync('sha256', secret, '', 'document file URLs', 32));
    this.baseUrl = settings.publicUrl.replace(/\/+$/, '') + FILES_ROUTE;
  }

  signUpload(key: Key, maxBytes: number): SignedUpload {
    const expires = String(Date.now() + this.settings.uploadUrlTtlMs);
    const claims = { key, maxBytes: String(maxBytes), expires };
    return { url: this.baseUrl, fields: { ...claims, signature: this.sign('upload', claims) } };
  }

  signDownload(key: Key): string {
    const expires = String(Date.now() + this.settings.downloadUrlTtlMs);
    const signature = this.sign('download', { key, expires });
    return `${this.baseUrl}/${key}?expires=${expires}&signature=${signature}`;
  }

  verifyUpload(claims: Claims): UploadGrant | Refusal {
    const refusal = this.verify('upload', claims);
    return refusal ?? { key: claims.key as Key, maxBytes: Number(claims.maxBytes) };
  }

  verifyDownload(claims: Claims): Key | Refusal {
    return this.verify('download', claims) ?? (claims.key as Key);
  }

  private verify(action: Action, claims: Claims): Refusal | undefined {
    const names = [...SIGNED_CLAIMS[action], 'signature'];
    const missing = names.find((name) => typeof claims[name] !== 'string');
    if (missing) {
      const where = action === 'upload' ? 'before the file' : 'in the URL';
      return Refusal.forbidden('invalid_signature', `"${missing}" must appear once, ${where}.`);
    }
    const given = Buffer.from(String(claims.signature));
    const expected = Buffer.from(this.sign(action, claims));
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      return Refusal.forbidden('invalid_signature', `The signature is not for this ${action}.`);
    }
    if (Number(claims.expires) <= Date.now()) {
      return Refusal.forbidden('url_expired', `The ${action} URL has expired. Ask for a new one.`);
    }
    return undefined;
  }

  private sign(action: Action, claims: Claims): string {
    const signed = JSON.stringify([action, ...SIGNED_CLAIMS[action].map((name) => claims[name])]);
    return createHmac('sha256', this.#key).update(signed).digest('hex');
  }
}
