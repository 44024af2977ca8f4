import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { DeviceCommandSettings } from '../config.js';
import { deleteOlder } from './log.queries.js';

const BATCH = 1_000;

@Injectable()
export class PruneLog extends Sweep {
  constructor(
    private readonly database: Database,
    private readonly settings: DeviceCommandSettings,
    log: Log,
  ) {
    super(log, 600_000);
  }

  protected async pass(): Promise<boolean> {
    return (await deleteOlder(this.database, this.settings.boardLogDays, BATCH)) === BATCH;
  }
}
