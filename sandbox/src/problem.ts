import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { ZodError } from 'zod';

/** A refusal by a control route. `SandboxClient` throws the same on the caller's side. */
export class SandboxProblem extends Error {
  override readonly name = 'SandboxProblem';

  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
  ) {
    super(detail);
  }
}

const codesOfFastifyErrors: Record<string, string> = {
  FST_ERR_BAD_URL: 'invalid_url',
  FST_ERR_MAX_PARAM_LENGTH: 'url_too_long',
  FST_ERR_CTP_BODY_TOO_LARGE: 'body_too_large',
  FST_ERR_CTP_EMPTY_JSON_BODY: 'invalid_json',
  FST_ERR_CTP_INVALID_JSON_BODY: 'invalid_json',
  FST_ERR_CTP_INVALID_MEDIA_TYPE: 'unsupported_media_type',
};

export function answerWithProblem(
  error: FastifyError,
  request: FastifyRequest,
  reply: FastifyReply,
): void {
  const { status, code, message } = toProblem(error);
  if (status >= 500) request.log.error(error);
  void reply
    .status(status)
    .type('application/problem+json')
    .send({ type: 'about:blank', title: STATUS_CODES[status], status, code, detail: message });
}

export function describeIssues(error: ZodError): string {
  return error.issues
    .map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`)
    .join('; ');
}

function toProblem(error: FastifyError): SandboxProblem {
  if (error instanceof SandboxProblem) return error;
  if (error instanceof ZodError) {
    return new SandboxProblem(400, 'invalid_request', describeIssues(error));
  }
  const status = error.statusCode ?? 500;
  if (status >= 500) return new SandboxProblem(500, 'internal_error', 'See the sandbox log');
  const code = codesOfFastifyErrors[error.code] ?? 'invalid_request';
  return new SandboxProblem(status, code, error.message);
}
