import { type DynamicModule, Module, type Type } from '@nestjs/common';
import type { ServiceName, StatefulService } from '#libs/contracts';
import type { ApiDescription } from '#libs/http';
import {
  DatabaseModule,
  MessagingMetricsModule,
  MessagingModule,
  type Transaction,
} from '#libs/messaging';
import { Log, type Schema, ServiceSettings, StatefulSettings } from '#libs/runtime';
import { TelemetryModule } from '#libs/telemetry';

interface Stateless {
  readonly name: ServiceName;
  readonly settings: new () => ServiceSettings;
  readonly schema?: undefined;
}

interface Stateful {
  readonly name: StatefulService;
  readonly settings: new () => StatefulSettings;
  readonly schema: Schema;
}

/** All that is needed to start a service, alone in a process or beside the others. */
export type ServiceDefinition = (Stateless | Stateful) & {
  readonly module: Type;
  /** Further modules, where a setting picks one of several. */
  chooseModules?(settings: ServiceSettings): Type[];
  readonly api?: ApiDescription;
  /** Holds the work that a restored backup shows as unfinished, and says how much that was. */
  afterRestore?(tx: Transaction): Promise<string>;
};

@Module({})
class RootModule {}

/** The service's own module, with its settings, log, metrics, bus and database available throughout. */
export function rootModule(
  service: ServiceDefinition,
  settings: ServiceSettings,
  log: Log,
): DynamicModule {
  const settingsTokens = new Set([service.settings, ServiceSettings]);
  if (service.schema) settingsTokens.add(StatefulSettings);

  return {
    module: RootModule,
    global: true,
    imports: [
      ...telemetryOf(service),
      MessagingModule.for(service.name),
      ...(service.schema ? [DatabaseModule.for(service.name, service.schema)] : []),
      ...(service.chooseModules?.(settings) ?? []),
      service.module,
    ],
    providers: [
      { provide: Log, useValue: log },
      ...[...settingsTokens].map((provide) => ({ provide, useValue: settings })),
    ],
    exports: [Log, ...settingsTokens],
  };
}

/** A store's agent only logs: nothing can scrape it, and it is installed without the libraries. */
function telemetryOf({ name, schema }: ServiceDefinition): DynamicModule[] {
  if (name === 'edge-agent') return [];
  const hasDatabase = schema !== undefined;
  return [TelemetryModule.for(name), MessagingMetricsModule.for({ hasDatabase })];
}
