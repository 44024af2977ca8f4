import type { INestApplication } from '@nestjs/common';
import { createLog, type Environment, InvalidSettings } from '#libs/runtime';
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

/** Runs until SIGINT or SIGTERM, then finishes the work in hand and ends the process. */
export async function runServices(services: readonly ConfiguredService[]): Promise<void> {
  const stopRequested = new Promise((resolve) => {
    // Not `once`: a library such as execa ends the process if its own listener is the only one left.
    process.on('SIGINT', resolve).on('SIGTERM', resolve);
  });

  const apps: INestApplication[] = [];
  for (const { service, environment } of services) {
    try {
      apps.push(await startService(service, environment));
    } catch (err) {
      const log = createLog(service.name, 'error');
      if (err instanceof InvalidSettings) log.error(`Cannot start: ${err.message}`);
      else log.error({ err }, 'Cannot start');
      process.exitCode = 1;
      break;
    }
  }

  if (apps.length === services.length) await stopRequested;
  await Promise.all(apps.map((app) => app.close()));
  process.exit();
}
