import CFB from 'cfb';
import { Rejected, unsupported } from '../conversion/rejection.js';
import type { OfficeFile } from './office-file.js';
import { DAMAGED, LOCKED } from './refusals.js';

// From Microsoft's [MS-DOC], [MS-XLS] and [MS-PPT].
const WORD_FLAGS_AT = 10;
const WORD_ENCRYPTED = 0x0100;
const FILE_PASS_RECORD = 0x002f;
/** FilePass comes straight after the first record, or after a WriteProtect. */
const FIRST_RECORDS = 3;
const SLIDES_TOKEN_AT = 12;
const SLIDES_ENCRYPTED = 0xf3d1c4df;

/** The old formats, WPS's own among them, and a new one that has a password. */
export function inspectCompound(bytes: Buffer, path: string): OfficeFile {
  const streamOf = readStreams(bytes);
  if (streamOf('EncryptedPackage')) throw new Rejected(LOCKED);

  const word = streamOf('WordDocument');
  if (word) {
    if (word.length < WORD_FLAGS_AT + 2) throw new Rejected(DAMAGED);
    if (word.readUInt16LE(WORD_FLAGS_AT) & WORD_ENCRYPTED) throw new Rejected(LOCKED);
    return { path, format: 'word', filter: 'MS Word 97' };
  }

  const book = streamOf('Workbook') ?? streamOf('Book');
  if (book) {
    const mayBeLocked = hasFilePass(book);
    return { path, format: 'sheet', filter: 'MS Excel 97', needsXlsx: true, mayBeLocked };
  }

  if (!streamOf('PowerPoint Document')) throw new Rejected(unsupported());
  const user = streamOf('Current User') ?? Buffer.alloc(0);
  const mayBeLocked =
    user.length >= SLIDES_TOKEN_AT + 4 && user.readUInt32LE(SLIDES_TOKEN_AT) === SLIDES_ENCRYPTED;
  return { path, format: 'slides', filter: 'MS PowerPoint 97', mayBeLocked };
}

/** Only those at the top: an embedded workbook does not make a document one. */
function readStreams(bytes: Buffer): (name: string) => Buffer | undefined {
  let container: CFB.CFB$Container;
  try {
    container = CFB.read(bytes, { type: 'buffer' });
  } catch {
    throw new Rejected(DAMAGED);
  }
  return (name) => {
    const entry = CFB.find(container, `/${name}`);
    if (!entry) return undefined;
    const content = Buffer.from((entry.content as Uint8Array | undefined) ?? []);
    if (content.length < entry.size) throw new Rejected(DAMAGED);
    return content;
  };
}

function hasFilePass(book: Buffer): boolean {
  for (let record = 0, at = 0; record < FIRST_RECORDS && at + 4 <= book.length; record++) {
    if (book.readUInt16LE(at) === FILE_PASS_RECORD) return true;
    at += 4 + book.readUInt16LE(at + 2);
  }
  return false;
}
