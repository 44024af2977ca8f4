import { fileTypeFromBuffer } from 'file-type';
import { readPart } from '../pdf/read-part.js';

/** Which converter gets a file. `text` takes all the rest, since text can begin like anything. */
export type Detected =
  | { readonly family: 'pdf' | 'image' | 'office' }
  | { readonly family: 'text'; readonly looksLike?: string };

const SAMPLE_BYTES = 4_100;
/** Readers look this far for a PDF's first line. */
const PDF_MARGIN_BYTES = 1_024;

const IMAGES = ['jpg', 'webp', 'heic'];
/** file-type also reads a PNG's chunks, and gives up on one that is damaged or crosses the sample. */
const PNG = '\x89PNG\r\n\x1a\n';
/** What Office files and OFD come in: ZIP, Microsoft's compound file, and RTF. */
const CONTAINERS = ['PK\x03\x04', '\xd0\xcf\x11\xe0', '{\\rtf'];

export async function detectType(path: string): Promise<Detected> {
  const start = readPart(path, 0, SAMPLE_BYTES);
  const text = start.toString('latin1');
  if (CONTAINERS.some((signature) => text.startsWith(signature))) return { family: 'office' };
  if (text.startsWith(PNG)) return { family: 'image' };

  const type = (await fileTypeFromBuffer(start).catch(() => undefined))?.ext;
  if (type !== undefined && IMAGES.includes(type)) return { family: 'image' };
  if (type === 'pdf' || (type === undefined && hasLatePdfHeader(text))) return { family: 'pdf' };
  return { family: 'text', looksLike: type?.toUpperCase() };
}

/** Stray bytes may come before the header. A note that mentions one has no object after it. */
function hasLatePdfHeader(text: string): boolean {
  const at = text.slice(0, PDF_MARGIN_BYTES).search(/%PDF-\d/);
  return at >= 0 && /\d\s+obj\b/.test(text.slice(at));
}
