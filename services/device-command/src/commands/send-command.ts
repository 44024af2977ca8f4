import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database, InFlight } from '#libs/messaging';
import { Batcher } from '#libs/runtime';
import { DeviceCommandSettings } from '../config.js';
import { Downlink } from '../protocol/downlink.js';
import { CommandMetrics } from './command-metrics.js';
import type { Command } from './command.entity.js';
import { notePublishResult } from './command.queries.js';
import type { Instruction } from './command.rules.js';

/** Well under the calls that the bridge takes at once. One that it refused would count as a send. */
const MAX_IN_FLIGHT = 128;

export interface Outgoing {
  readonly command: Command;
  readonly instruction: Instruction;
}

/** Sends what a commit has decided on, and notes whether the broker took it. */
@Injectable()
export class SendCommand implements OnModuleDestroy {
  private readonly inFlight = new InFlight();
  private isStopping = false;
  private readonly published: Batcher<Command, void>;

  constructor(
    private readonly database: Database,
    private readonly downlink: Downlink,
    private readonly metrics: CommandMetrics,
    { commitBatch }: DeviceCommandSettings,
  ) {
    this.published = Batcher.of(
      (commands) => notePublishResult(database, commands, 'published'),
      commitBatch,
    );
  }

  /** Without room, a new command stays unsent until a sweep takes it. */
  get hasRoom(): boolean {
    return !this.isStopping && this.inFlight.size < MAX_IN_FLIGHT;
  }

  run(outgoing: Outgoing): Promise<void> {
    const sent = this.send(outgoing);
    this.inFlight.add(sent.catch(() => undefined));
    return sent;
  }

  onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    return this.inFlight.untilIdle();
  }

  private async send({ command, instruction }: Outgoing): Promise<void> {
    const confirmed = await this.downlink.send(command.imei, instruction);
    if (instruction.t !== 'dispense') return;
    this.metrics.published(confirmed !== undefined);
    if (confirmed) return this.published.add(command);

    await this.database.transaction(async (tx) => {
      await notePublishResult(tx, [command], 'publish_failed');
      const detail = `the broker did not confirm attempt ${command.sends}`;
      tx.record(command.orderNo, 'publish_failed', detail);
    });
  }
}
