import { AsyncLocalStorage } from 'node:async_hooks';
import { type LogFn, pino } from 'pino';

/** The part of pino that services use, as a class so that Nest can inject it. */
export abstract class Log {
  abstract readonly debug: LogFn;
  abstract readonly info: LogFn;
  abstract readonly warn: LogFn;
  abstract readonly error: LogFn;
}

/** What the work in hand adds to each of its lines. `libs/telemetry` fills it. */
export const logContext = new AsyncLocalStorage<{ readonly logFields: object }>();

export function createLog(service: string, level: string): Log {
  return pino({
    level,
    base: { service },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    mixin: () => ({ ...logContext.getStore()?.logFields }),
    serializers: { err: summariseError },
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Errors from axios and TypeORM carry headers, bodies and query parameters, and so secrets. */
export function summariseError(error: unknown): object {
  if (!(error instanceof Error)) return { message: messageOf(error) };
  return {
    type: error.constructor.name,
    message: error.message,
    code: 'code' in error ? error.code : undefined,
    stack: error.stack,
    cause: error.cause === undefined ? undefined : messageOf(error.cause),
  };
}
