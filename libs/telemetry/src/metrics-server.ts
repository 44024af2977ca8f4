import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import {
  Injectable,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import { InvalidSettings, Log, messageOf, ServiceSettings } from '#libs/runtime';
import { Metrics } from './metrics.js';

/** Serves `/metrics` on a port of its own, which no ingress leads to. */
@Injectable()
export class MetricsServer implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly server = createServer((request, response) => {
    void this.answer(request, response);
  });

  constructor(
    private readonly metrics: Metrics,
    private readonly settings: ServiceSettings,
    private readonly log: Log,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const { host, metricsPort } = this.settings;
    if (metricsPort === undefined) return;

    try {
      await once(this.server.listen(metricsPort, host), 'listening');
    } catch (cause) {
      throw new InvalidSettings(`METRICS_PORT cannot be used: ${messageOf(cause)}`, { cause });
    }
    this.metrics.watchProcess();
    this.log.info({ port: (this.server.address() as AddressInfo).port }, 'Serving metrics');
  }

  onApplicationShutdown(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer({ url }: IncomingMessage, response: ServerResponse): Promise<void> {
    if (url?.split('?')[0] !== '/metrics') {
      response.writeHead(404).end('Only /metrics is served on this port.\n');
      return;
    }
    const { registry } = this.metrics;
    try {
      const text = await registry.metrics();
      response.writeHead(200, { 'content-type': registry.contentType }).end(text);
    } catch (err) {
      this.log.error({ err }, 'A scrape failed');
      response.writeHead(500).end();
    }
  }
}
