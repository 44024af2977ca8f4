import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ZodError } from 'zod';
import { describeIssues } from '../problem.js';
import type { Merchant, Merchants } from './merchants.js';
import { PayError } from './pay-error.js';
import { authenticate, signatureHeaders } from './signatures.js';

const signers = new WeakMap<FastifyRequest, Merchant>();

export function signerOf(request: FastifyRequest): Merchant {
  const merchant = signers.get(request);
  if (!merchant) throw new Error(`${request.url} is served outside the Pay protocol`);
  return merchant;
}

/** What every Pay v3 route shares: verified requests, signed replies and WeChat's error shape. */
export function speakPayProtocol(v3: FastifyInstance, merchants: Merchants): void {
  // The signature covers the bytes as sent, so parsing waits until they are verified.
  v3.removeAllContentTypeParsers();
  v3.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, body, done) =>
    done(null, body),
  );

  v3.addHook('preValidation', (request, _reply, done) => {
    const { method, url, headers } = request;
    const body = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
    const authorization = headers.authorization ?? '';
    signers.set(request, authenticate(merchants, { method, url, authorization, body }));
    if (body.length > 0) request.body = parseBody(body);
    done();
  });

  v3.addHook('onSend', (request, reply, payload: string | Buffer | undefined, done) => {
    const merchant = signers.get(request);
    // The only Buffer is a bill, for which its hash vouches instead.
    if (merchant && !Buffer.isBuffer(payload)) {
      const wantedSerial = String(request.headers['wechatpay-serial'] ?? '');
      void reply.headers(signatureHeaders(merchants, merchant, payload ?? '', wantedSerial));
    }
    done();
  });

  v3.setNotFoundHandler(({ method, url }) => {
    throw new PayError('RESOURCE_NOT_EXISTS', `The sandbox has no ${method} ${url}`);
  });

  v3.setErrorHandler(answerAsWeChat);
}

export function answerAsWeChat(
  error: FastifyError,
  request: FastifyRequest,
  reply: FastifyReply,
): void {
  const { status, code, message } = toPayError(error);
  if (status >= 500) request.log.error(error);
  void reply.status(status).send({ code, message });
}

function parseBody(body: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body), refuseBadValue);
  } catch (error) {
    if (error instanceof PayError) throw error;
    throw new PayError('PARAM_ERROR', 'The body is not JSON in UTF-8');
  }
}

// These two rules hold for every field, including those that the sandbox does not read.
function refuseBadValue(key: string, value: unknown): unknown {
  if (value === null) throw new PayError('PARAM_ERROR', `${key || 'body'}: must not be null`);
  // Without the u flag this also finds half an emoji, left by cutting a string carelessly.
  if (typeof value === 'string' && /[\ud800-\udfff]/.test(value)) {
    throw new PayError('PARAM_ERROR', `${key}: must not hold 4-byte characters such as emoji`);
  }
  return value;
}

function toPayError(error: FastifyError): PayError {
  if (error instanceof PayError) return error;
  if (error instanceof ZodError) return new PayError('PARAM_ERROR', describeIssues(error));
  if ((error.statusCode ?? 500) < 500) return new PayError('INVALID_REQUEST', error.message);
  return new PayError('SYSTEM_ERROR', 'See the sandbox log');
}
