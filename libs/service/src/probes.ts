import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { createHttpAdapter } from '#libs/http';
import { Link } from '#libs/messaging';
import { InvalidSettings, type ServiceSettings } from '#libs/runtime';
import type { ServiceDefinition } from './definition.js';

/**
 * A service is ready while it has NATS, unless its module implements this. The database does not
 * count: all replicas share it, and each says in its own answers when it is away.
 */
export interface JudgesReadiness {
  /** Why this replica should get no requests now, or undefined if it should. */
  whyUnready(hasNats: boolean): string | undefined;
}

export const NO_NATS = 'NATS is not connected';

const SETTING_AT_FAULT: Partial<Record<string, string>> = {
  EADDRINUSE: 'PORT is taken',
  EACCES: 'PORT is one that this user may not listen on',
  EADDRNOTAVAIL: 'HOST is not an address of this computer',
  ENOTFOUND: 'HOST is not a name of this computer',
  EAI_AGAIN: 'HOST is a name that cannot be looked up',
};

/** Adds `/readyz`. `/healthz` is the adapter's, and says only that the process answers. */
export function reportReadiness(
  app: NestFastifyApplication,
  service: ServiceDefinition,
  stopping?: AbortSignal,
): void {
  const link = app.get(Link);
  const module = app.get<Partial<JudgesReadiness>>(service.module);
  answerReadyz(app.getHttpAdapter().getInstance(), () => {
    if (stopping?.aborted) return 'It is stopping';
    if (module.whyUnready) return module.whyUnready(link.isUp);
    return link.isUp ? undefined : NO_NATS;
  });
}

/** Answers the probes until the service can, so that it is not restarted for waiting. */
export async function standBy({ host, port }: ServiceSettings): Promise<FastifyInstance> {
  const fastify = createHttpAdapter(0).getInstance();
  const reason = 'It is waiting for the database';
  answerReadyz(fastify, () => reason);
  // Not 404, which a caller would take for an answer.
  fastify.setNotFoundHandler((_request, reply) => reply.code(503).send(unready(reason)));
  if (port !== undefined) await fastify.listen({ host, port }).catch(blameAddress);
  return fastify;
}

/** Turns a failure to listen into the name of the setting that is wrong. */
export function blameAddress(cause: NodeJS.ErrnoException): never {
  const fault = SETTING_AT_FAULT[cause.code ?? ''];
  throw fault ? new InvalidSettings(`${fault} (${cause.message})`, { cause }) : cause;
}

function answerReadyz(fastify: FastifyInstance, whyUnready: () => string | undefined): void {
  fastify.get('/readyz', (_request, reply) => {
    const reason = whyUnready();
    return reason === undefined ? { status: 'ok' } : reply.code(503).send(unready(reason));
  });
}

function unready(reason: string): object {
  return { status: 'unready', reason };
}
