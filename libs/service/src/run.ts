import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplication } from '@nestjs/common';
import {
  createLog,
  type Environment,
  InvalidSettings,
  loadSettings,
  Log,
  ServiceSettings,
} from '#libs/runtime';
import type { ServiceDefinition } from './definition.js';
import { startService } from './start.js';

export interface ConfiguredService {
  readonly service: ServiceDefinition;
  readonly environment: Environment;
}

/** The body of a service's `main.ts`. */
export function runService(service: ServiceDefinition): Promise<void> {
  return runServices([{ service, environment: process.env }]);
}

/**
 * Runs until SIGINT or SIGTERM. Then it turns unready, serves on for `STOP_DELAY_MS`, finishes the
 * work in hand and ends the process: with code 1 if that took over `STOP_TIMEOUT_MS`.
 */
export async function runServices(services: readonly ConfiguredService[]): Promise<void> {
  const stopping = new AbortController();
  const stopRequested = once(stopping.signal, 'abort');
  // Not `once`: a library such as execa ends the process if its own listener is the only one left.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stopping.abort());

  const apps: INestApplication[] = [];
  for (const { service, environment } of services) {
    try {
      const settings = loadSettings(service.settings, environment);
      const { logLevel, stopTimeoutMs } = settings;
      void stopRequested.then(() => limitStop(stopTimeoutMs, createLog(service.name, logLevel)));
      apps.push(await startService(service, settings, stopping.signal));
    } catch (error) {
      if (error !== stopping.signal.reason) reportFailure(service, error);
      stopping.abort();
    }
    if (stopping.signal.aborted) break;
  }

  await stopRequested;
  await Promise.all(apps.map(drain));
  process.exit();
}

function reportFailure({ name }: ServiceDefinition, err: unknown): void {
  const log = createLog(name, 'error');
  if (err instanceof InvalidSettings) log.error(`Cannot start: ${err.message}`);
  else log.error({ err }, 'Cannot start');
  process.exitCode = 1;
}

async function drain(app: INestApplication): Promise<void> {
  const log = app.get(Log);
  log.info('Stopping');
  await sleep(app.get(ServiceSettings).stopDelayMs);
  await app.close();
  log.info('Stopped');
}

/** What is cut short is rolled back and taken up by another replica, as after a crash. */
function limitStop(timeoutMs: number, log: Log): void {
  setTimeout(() => {
    log.error(`Still busy after STOP_TIMEOUT_MS (${timeoutMs} ms); ending all the same`);
    process.exit(1);
  }, timeoutMs);
}
