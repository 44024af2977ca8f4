import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { CallFailed } from '#libs/messaging';
import { isDatabaseOutage, type Log } from '#libs/runtime';
import { Activity } from '#libs/telemetry';
import { MAX_BODY_BYTES } from './json-body.js';
import { Problem, PROBLEM_TYPE } from './problem.js';

/** Every error leaves as a problem document, and one of ours says nothing about its cause. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(err: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const problem = problemOf(err);
    if (problem.status >= 500) {
      // The route's pattern and not its URL, which may hold a signature.
      this.log.error({ err, route: reply.request.routeOptions.url }, 'A request failed');
    }
    Activity.current()?.refuse(problem.code);
    sendProblem(reply, problem);
  }
}

export function sendProblem(reply: FastifyReply, problem: Problem): void {
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  void reply.status(problem.status).type(PROBLEM_TYPE).send(JSON.stringify(problem));
}

function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof CallFailed || isDatabaseOutage(error)) {
    const detail = 'Part of the platform is not answering. It is safe to send the request again.';
    return new Problem(503, 'service_unavailable', detail);
  }
  if (error instanceof HttpException && error.getStatus() < 500) return frameworkProblem(error);
  return new Problem(500, 'internal_error', 'The request failed on our side.');
}

/** What Nest, Fastify or the throttler refused before a controller was reached. */
function frameworkProblem(error: HttpException): Problem {
  const status = error.getStatus();
  switch (status) {
    case 404:
      return new Problem(status, 'route_not_found', `${error.message}: there is no such route.`);
    case 413:
      return new Problem(status, 'body_too_large', `The body is over ${MAX_BODY_BYTES} bytes.`);
    case 415:
      return new Problem(
        status,
        'unsupported_media_type',
        'This route does not take that Content-Type. JSON needs application/json.',
      );
    case 429:
      return new Problem(status, 'rate_limited', error.message);
    default: {
      const code = (STATUS_CODES[status] ?? 'Bad Request').toLowerCase().replaceAll(' ', '_');
      return new Problem(status, code, error.message);
    }
  }
}
