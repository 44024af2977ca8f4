import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { acceptJson, MAX_BODY_BYTES } from './json-body.js';
import { sendProblem } from './problem.filter.js';
import { Problem, PROBLEM_TYPE } from './problem.js';
import { checkText } from './text.js';
import { checkFieldName } from './validation.js';

const MAX_PATH_PART_LENGTH = 200;

/** Long enough for the largest upload on a slow phone. */
const REQUEST_TIME_LIMIT_MS = 300_000;

/** Fastify with our limits, answering with a problem document even before Nest is reached. */
export function createHttpAdapter(trustedProxies: number): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIME_LIMIT_MS,
    trustProxy: (_address: string, hop: number) => hop < trustedProxies,
    routerOptions: { maxParamLength: MAX_PATH_PART_LENGTH },
    frameworkErrors: (error: FastifyError, _request: FastifyRequest, reply: FastifyReply) => {
      const detail =
        error.code === 'FST_ERR_BAD_URL'
          ? 'The path has a broken percent-escape.'
          : `A part of the path is over ${MAX_PATH_PART_LENGTH} characters.`;
      sendProblem(reply, new Problem(400, 'invalid_url', detail));
    },
    clientErrorHandler: refuseUnparsed,
  });

  const fastify = adapter.getInstance();
  acceptJson(fastify);
  fastify.addHook('preValidation', (request) => Promise.resolve(request).then(checkUrl));
  hangUpWhenStopping(fastify);
  fastify.get('/healthz', () => ({ status: 'ok' }));
  return adapter;
}

/** By itself, Node closes only the connections that are between two requests. */
function hangUpWhenStopping(fastify: FastifyInstance): void {
  const sockets = new Set<Socket>();
  fastify.server.on('connection', (socket: Socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
  });
  fastify.addHook('preClose', (done) => {
    // A connection that is busy now would otherwise be kept alive, and delay the stop by 72 s.
    fastify.server.keepAliveTimeout = 1;
    // A client opens these ahead of need, as `fetch` does after it has given up a long poll.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    done();
  });
}

function checkUrl({ params, query }: FastifyRequest): void {
  for (const [name, value] of [params, query].flatMap((part) => Object.entries(part ?? {}))) {
    checkFieldName(name);
    checkText(String(value), `The URL's "${name}"`);
  }
}

function refuseUnparsed(error: Error & { code?: string }, socket: Socket): void {
  if (socket.writable) {
    const problem = unparsedProblem(error);
    const body = JSON.stringify(problem);
    socket.write(
      `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status] ?? ''}\r\n` +
        `Content-Type: ${PROBLEM_TYPE}\r\nContent-Length: ${Buffer.byteLength(body)}\r\n` +
        `Connection: close\r\n\r\n${body}`,
    );
  }
  socket.destroy();
}

function unparsedProblem(error: Error & { code?: string }): Problem {
  switch (error.code) {
    case 'HPE_HEADER_OVERFLOW':
      return new Problem(431, 'headers_too_large', 'The URL and headers are over 16 KiB.');
    case 'ERR_HTTP_REQUEST_TIMEOUT':
      return new Problem(408, 'request_timeout', 'The request took too long to arrive.');
    default:
      return new Problem(400, 'malformed_request', `The request is not HTTP: ${error.message}.`);
  }
}
