import { fileTypeFromBuffer } from 'file-type';
import { readPart } from '../pdf/read-part.js';

/** Which converter gets a file. `text` takes all the rest, since text can begin like anything. */
export type Detected =
  | { readonly family: 'pdf' | 'image' | 'office' }
  | { readonly family: 'text'; readonly looksLike?: string };

const SAMPLE_BYTES = 4_100;
/** Readers look this far for a PDF's first line. */
const PDF_MARGIN_BYTES = 1_024;

const IMAGES = ['jpg', 'png', 'apng', 'webp', 'heic'];
/** What Office files and OFD come in: ZIP, Microsoft's compound file, and RTF. */
const CONTAINERS = ['PK\x03\x04', '\xd0\xcf\x11\xe0', '{\\rtf'];

export async function detectType(path: string): Promise<Detected> {
  const start = readPart(path, 0, SAMPLE_BYTES);
  const text = start.toString('latin1');
  if (CONTAINERS.some((signature) => text.startsWith(signature))) return { family: 'office' };

  const type = (await fileTypeFromBuffer(start).catch(() => undefined))?.ext;
  if (type !== undefined && IMAGES.includes(type)) return { family: 'image' };
  // Stray bytes may come before the header, but an archive that holds a PDF is not one.
  const hasHeader = /%PDF-\d/.test(text.slice(0, PDF_MARGIN_BYTES));
  if (hasHeader && (type === undefined || text.startsWith('%PDF'))) return { family: 'pdf' };
  return { family: 'text', looksLike: type?.toUpperCase() };
}
