import { createHash } from 'node:crypto';

const STEM_LENGTH = 20;

/** An openid ends in a checksum of its app, so the sandbox need not store its users. */
export function openidOf(appId: string, userName: string): string {
  return withChecksum(appId, `o${digest(appId, userName)}`.slice(0, STEM_LENGTH));
}

export function isOpenidOf(appId: string, openid: string): boolean {
  return openid === withChecksum(appId, openid.slice(0, STEM_LENGTH));
}

function withChecksum(appId: string, stem: string): string {
  return stem + digest(appId, stem).slice(0, 8);
}

function digest(appId: string, text: string): string {
  return createHash('sha256').update(`${appId}\n${text}`).digest('base64url');
}
