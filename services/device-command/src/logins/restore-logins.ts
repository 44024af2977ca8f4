import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Bridge } from '#libs/contracts';
import { Bus, Database } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { DeviceCommandSettings } from '../config.js';
import { findUnchecked } from './login.queries.js';
import { Logins } from './logins.js';

const BATCH = 16;

/**
 * Applies each login that has changed, or has not been checked since the bridge connected. A broker
 * cannot lose its logins, or go back to older ones, without ending that connection.
 */
@Injectable()
export class RestoreLogins extends Sweep {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly logins: Logins,
    private readonly settings: DeviceCommandSettings,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
  }

  protected async pass(): Promise<boolean> {
    const { ageMs } = await this.bus.demand(Bridge.getConnection, {});
    const withinMs = Math.min(ageMs, this.settings.loginCheckMs);
    const imeis = await findUnchecked(this.database, withinMs, BATCH);

    for (const imei of imeis) {
      const startedMs = performance.now();
      const refusal = await this.logins.apply(imei);
      if (refusal) throw new Error(`The login of board ${imei} must wait: ${refusal.message}`);
      // Mosquitto has one thread, and rewrites all logins for each change. Sales get half its time.
      await sleep(performance.now() - startedMs);
    }
    return imeis.length === BATCH;
  }
}
