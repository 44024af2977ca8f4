import {
  DocumentStatus,
  type DocumentView,
  type Fields,
  memberOf,
  toTimestamp,
} from '#libs/contracts';
import type { Document } from './document.entity.js';

export function viewOf(document: Document): Fields<DocumentView> {
  const { id, name, status, pages, refusalCode: code, refusalMessage: message } = document;
  return {
    id,
    name,
    status: memberOf(DocumentStatus, status),
    pages: pages ?? undefined,
    format: document.format ?? undefined,
    colourPages: document.colourPages,
    notices: document.notices,
    expiresAt: toTimestamp(document.expiresAt),
    refusal: code !== null && message !== null ? { code, message } : undefined,
  };
}
