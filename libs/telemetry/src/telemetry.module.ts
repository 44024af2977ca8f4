import { type DynamicModule, Inject, Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { CentralService } from '#libs/contracts';
import { Log, ServiceSettings } from '#libs/runtime';
import { MetricsServer } from './metrics-server.js';
import { Metrics } from './metrics.js';
import { Tracing } from './tracing.js';
import { watchHttp } from './watch-http.js';

const SERVICE = Symbol('SERVICE');

/** Metrics and traces, for a central service. Needs `Log` and `ServiceSettings` from a global module. */
@Module({})
export class TelemetryModule implements OnModuleInit {
  constructor(
    @Inject(SERVICE) private readonly service: CentralService,
    private readonly http: HttpAdapterHost,
    private readonly metrics: Metrics,
    private readonly log: Log,
  ) {}

  static for(name: CentralService): DynamicModule {
    return {
      module: TelemetryModule,
      global: true,
      providers: [
        { provide: SERVICE, useValue: name },
        { provide: Metrics, inject: [Log], useFactory: (log: Log) => Metrics.create(name, log) },
        {
          provide: Tracing,
          inject: [ServiceSettings, Log],
          useFactory: ({ otlpEndpoint }: ServiceSettings, log: Log) =>
            otlpEndpoint === undefined ? null : Tracing.start(name, otlpEndpoint, log),
        },
        MetricsServer,
      ],
      exports: [Metrics],
    };
  }

  onModuleInit(): void {
    watchHttp(this.http.httpAdapter.getInstance(), this.service, this.metrics, this.log);
  }
}
