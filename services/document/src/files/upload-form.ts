import type { Multipart, MultipartFile } from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import { Problem } from '#libs/http';
import { messageOf } from '#libs/runtime';
import type { Claims } from './url-signer.js';

const MAX_FIELDS = 16;
const MAX_FIELD_BYTES = 1_024;

/** A multipart form of fields and then `file`, read as it arrives. Each fault is a `Problem`. */
export class UploadForm {
  private constructor(
    readonly fields: Claims,
    private readonly file: MultipartFile,
    private readonly rest: AsyncIterator<Multipart>,
  ) {}

  /** Reads up to the start of the file. */
  static async open(request: FastifyRequest): Promise<UploadForm> {
    const parts = request.parts({
      isPartAFile: (name, _type, fileName) => name === 'file' || fileName !== undefined,
      // The file's limit is not known until the fields are verified: `content` enforces it.
      // The parser may yield the file before it reports too many fields, so one more is let through.
      limits: { fields: MAX_FIELDS + 1, fieldSize: MAX_FIELD_BYTES, fileSize: Infinity },
    });
    const fields = new Map<string, unknown>();
    for (let part = await next(parts); part; part = await next(parts)) {
      if (part.type === 'file') {
        if (part.fieldname !== 'file') throw invalidForm('The file\'s part must be named "file".');
        return new UploadForm(Object.fromEntries(fields), part, parts);
      }
      if (fields.has(part.fieldname)) throw invalidForm('A field appears twice.');
      if (fields.size === MAX_FIELDS) throw invalidForm(`The limit is ${MAX_FIELDS} fields.`);
      fields.set(part.fieldname, part.value);
    }
    throw invalidForm('The form has no part named "file".');
  }

  /** The file's bytes. They end without an error only if the whole form was sound. */
  async *content(maxBytes: number): AsyncGenerator<Buffer> {
    let sizeBytes = 0;
    try {
      for await (const chunk of this.file.file as AsyncIterable<Buffer>) {
        sizeBytes += chunk.length;
        if (sizeBytes > maxBytes) break;
        yield chunk;
      }
    } catch (error) {
      throw unreadable(error);
    }
    if (sizeBytes > maxBytes) {
      throw new Problem(413, 'too_large', `The file is over the ${maxBytes} bytes declared.`);
    }
    if (await next(this.rest)) throw invalidForm('The file must be the last part of the form.');
    if (sizeBytes === 0) throw new Problem(400, 'empty_file', 'The file is empty.');
  }
}

async function next(parts: AsyncIterator<Multipart>): Promise<Multipart | undefined> {
  const result = await parts.next().catch((error: unknown) => {
    throw unreadable(error);
  });
  return result.done ? undefined : result.value;
}

function unreadable(error: unknown): Problem {
  return invalidForm(`The form cannot be read: ${messageOf(error)}.`);
}

function invalidForm(detail: string): Problem {
  return new Problem(400, 'invalid_form', detail);
}
