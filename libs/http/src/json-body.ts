import type { FastifyInstance, FastifyRequest } from 'fastify';
import { messageOf } from '#libs/runtime';
import { Problem } from './problem.js';
import { checkText } from './text.js';
import { checkFieldName } from './validation.js';

export const MAX_BODY_BYTES = 65_536;
const MAX_BODY_DEPTH = 8;

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Accepts JSON objects and nothing else, and keeps their bytes for `@RawBody()`. */
export function acceptJson(fastify: FastifyInstance): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer' },
    (request: FastifyRequest, bytes: Buffer) => {
      Object.assign(request, { rawBody: bytes });
      return Promise.resolve(bytes).then(parseBody);
    },
  );
}

function parseBody(bytes: Buffer): object {
  if (bytes.length === 0) return {};
  let body: unknown;
  try {
    body = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    // Not the whole message, which can quote the body, and so a secret.
    const place = / at position \d+/.exec(messageOf(error))?.[0] ?? '';
    throw new Problem(400, 'invalid_json', `The body is not JSON in UTF-8${place}.`);
  }
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw new Problem(400, 'invalid_json', 'The body must be a JSON object.');
  }
  checkValue(body, []);
  return body;
}

function checkValue(value: unknown, path: readonly string[]): void {
  if (typeof value === 'string') checkText(value, path.join('.'));
  if (typeof value !== 'object' || value === null) return;
  if (path.length >= MAX_BODY_DEPTH) {
    throw new Problem(400, 'body_too_deep', `The body is nested over ${MAX_BODY_DEPTH} levels.`);
  }
  for (const [key, member] of Object.entries(value)) {
    checkFieldName(key, path);
    checkValue(member, [...path, key]);
  }
}
