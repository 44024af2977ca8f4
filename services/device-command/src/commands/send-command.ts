import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Batcher } from '#libs/runtime';
import { DeviceCommandSettings } from '../config.js';
import { Downlink } from '../protocol/downlink.js';
import { CommandMetrics } from './command-metrics.js';
import type { Command } from './command.entity.js';
import { notePublishResult } from './command.queries.js';
import type { Instruction } from './command.rules.js';

export interface Outgoing {
  readonly command: Command;
  readonly instruction: Instruction;
}

/** Sends what a commit has decided on, and notes whether the broker took it. */
@Injectable()
export class SendCommand {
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

  async run({ command, instruction }: Outgoing): Promise<void> {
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
