import { Injectable } from '@nestjs/common';
import { Log, ServiceSettings, Sweep } from '#libs/runtime';
import { Link } from './link.js';
import { raiseReplicas } from './stream.js';

/** Brings an older stream up to `NATS_STREAM_REPLICAS`. Events flow whether or not it can. */
@Injectable()
export class ReplicateStream extends Sweep {
  constructor(
    private readonly link: Link,
    private readonly settings: ServiceSettings,
    log: Log,
  ) {
    super(log, 600_000);
    link.onConnect(() => this.wake());
  }

  protected async pass(): Promise<boolean> {
    const replicas = this.settings.natsStreamReplicas;
    if (replicas === 1 || !this.link.isUp) return false;
    if (await raiseReplicas(this.link.connection, replicas)) {
      this.log.info({ replicas }, 'Gave the stream more replicas');
    }
    return false;
  }
}
