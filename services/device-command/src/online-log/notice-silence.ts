import { Injectable } from '@nestjs/common';
import { Database, readClock, type Transaction } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { lockBoard, updateBoard } from '../boards/board.queries.js';
import { DeviceCommandSettings } from '../config.js';
import { logNews } from './log-news.js';
import { findSilent } from './log.queries.js';
import { silentSince } from './log.rules.js';

const BATCH = 100;

/** Silence is the one change that no message announces. */
@Injectable()
export class NoticeSilence extends Sweep {
  private readonly startedMs = performance.now();

  constructor(
    private readonly database: Database,
    private readonly settings: DeviceCommandSettings,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
  }

  protected async pass(): Promise<boolean> {
    const { boardSilenceMs } = this.settings;
    // After an outage of this service every board looks silent, until its queued messages are read.
    if (performance.now() - this.startedMs < boardSilenceMs) return false;

    const imeis = await findSilent(this.database, boardSilenceMs, BATCH);
    for (const imei of imeis) await this.database.transaction((tx) => this.notice(tx, imei));
    return imeis.length === BATCH;
  }

  private async notice(tx: Transaction, imei: string): Promise<void> {
    const board = await lockBoard(tx, imei);
    const silentAt = board && silentSince(board, await readClock(tx), this.settings.boardSilenceMs);
    if (!silentAt) return;
    await logNews(tx, board, { t: 'silence' }, silentAt, this.settings);
    await updateBoard(tx, imei, { silentAt });
  }
}
