import { EventEmitter } from 'node:events';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Log, Loop } from '#libs/runtime';
import { EdgeAgentSettings } from '../config.js';
import type { Driver } from './driver.js';
import { openDriver } from './open-driver.js';
import type { PrinterStatus } from './printer.rules.js';

/** A printer under its name, with the one status poll that everything else reads. */
export class Queue extends EventEmitter<{ change: [] }> {
  /** Absent until the first look has ended. */
  status?: PrinterStatus;
  private looks: Promise<void> = Promise.resolve();

  constructor(
    readonly name: string,
    readonly driver: Driver,
  ) {
    super();
  }

  /** Looks again, after any look that is under way, whose answer may be out of date already. */
  refresh(): Promise<void> {
    this.looks = this.looks.then(async () => {
      const before = JSON.stringify(this.status);
      this.status = await this.driver.status();
      if (JSON.stringify(this.status) !== before) this.emit('change');
    });
    return this.looks;
  }
}

/** Watches each queue in a loop of its own, so that a dead printer delays no other. */
@Injectable()
export class Queues implements OnApplicationBootstrap, OnModuleDestroy {
  readonly all: readonly Queue[];
  private readonly loops: readonly Loop[];

  constructor(settings: EdgeAgentSettings, log: Log) {
    this.all = [...settings.printers].map(
      ([name, address]) => new Queue(name, openDriver(address, settings)),
    );
    this.loops = this.all.map((queue) => {
      const look = (): Promise<number> => queue.refresh().then(() => queue.driver.pollMs);
      return new Loop(`The watch on ${queue.name}`, look, log);
    });
  }

  onApplicationBootstrap(): void {
    for (const loop of this.loops) loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
  }
}
