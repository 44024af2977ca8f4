import type { LoggerService, NestApplicationOptions } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { configureHttp, createHttpAdapter } from '#libs/http';
import { NatsTransport } from '#libs/messaging';
import {
  createLog,
  type Environment,
  isDatabaseOutage,
  loadSettings,
  Log,
  ServiceSettings,
} from '#libs/runtime';
import { rootModule, type ServiceDefinition } from './definition.js';
import { prepareDatabase } from './prepare-database.js';
import { blameAddress, reportReadiness } from './probes.js';

/** When `stopping` aborts, a start that is waiting gives up, and a running service turns unready. */
export async function startService(
  service: ServiceDefinition,
  given: Environment | ServiceSettings,
  stopping?: AbortSignal,
): Promise<NestFastifyApplication> {
  const settings = given instanceof ServiceSettings ? given : loadSettings(service.settings, given);
  const log = createLog(service.name, settings.logLevel);
  let app;
  while (!app) {
    await prepareDatabase(service, settings, log, stopping);
    app = await NestFactory.create<NestFastifyApplication>(
      rootModule(service, settings, log),
      createHttpAdapter(settings.trustedProxies),
      applicationOptions(log),
    ).catch((error: unknown) => {
      // The database has gone again in between, and is waited for again.
      if (!service.schema || !isDatabaseOutage(error)) throw error;
    });
  }
  return launch(app, service, stopping);
}

export function applicationOptions(log: Log): NestApplicationOptions {
  return { bodyParser: false, abortOnError: false, logger: nestLogger(log) };
}

/** Takes messages only once every module has initialised, and HTTP requests last of all. */
export async function launch(
  app: NestFastifyApplication,
  service: ServiceDefinition,
  stopping?: AbortSignal,
): Promise<NestFastifyApplication> {
  const { host, port } = app.get(ServiceSettings);
  const log = app.get(Log);
  try {
    configureHttp(app, log, service.api);
    reportReadiness(app, service, stopping);
    app.connectMicroservice({ strategy: app.get(NatsTransport) });
    await app.init();
    await app.startAllMicroservices();
    if (port !== undefined) await app.listen(port, host).catch(blameAddress);
  } catch (error) {
    await app.close();
    throw error;
  }
  log.info({ port }, 'Started');
  return app;
}

/** Nest's own notes on each module and route are of interest only when debugging. */
function nestLogger(log: Log): LoggerService {
  return {
    log: (message: unknown) => log.debug(String(message)),
    warn: (message: unknown) => log.warn(String(message)),
    error: (message: unknown) => log.error(String(message)),
  };
}
