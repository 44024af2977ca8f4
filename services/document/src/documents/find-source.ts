import { type Customer, Refusal } from '#libs/contracts';
import type { Sql } from '#libs/messaging';
import { findOwnDocument } from './document.queries.js';
import type { Key } from '../files/keys.js';
import type { Source } from '../layout/item.rules.js';

export interface StoredSource extends Source {
  readonly pdfKey: Key;
  readonly pdfBytes: number;
}

/** The customer's document, if it is ready to print. */
export async function findSource(
  sql: Sql,
  customer: Customer,
  id: string,
): Promise<StoredSource | Refusal> {
  const document = await findOwnDocument(sql, customer, id);
  if (document instanceof Refusal) return document;

  const { name, format, pages, pdfKey, pdfBytes, colourPages, tintedPages } = document;
  if (document.refusalMessage !== null) {
    const message = `"${name}" cannot be printed. ${document.refusalMessage}`;
    return Refusal.conflict('document_refused', message);
  }
  if (format === null || pages === null || pdfKey === null || pdfBytes === null) {
    const message = `"${name}" is not ready: it is still being uploaded or converted.`;
    return Refusal.conflict('document_not_ready', message);
  }
  return { id, name, format, pages, pdfKey, pdfBytes, colourPages, tintedPages };
}
