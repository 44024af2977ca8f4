import { Injectable } from '@nestjs/common';
import { toDate } from '#libs/contracts';
import { Database, readClock } from '#libs/messaging';
import { DeviceCommandSettings } from '../config.js';
import { logNews } from '../online-log/log-news.js';
import { Downlink } from '../protocol/downlink.js';
import type { Board } from './board.entity.js';
import { lockBoard, updateBoard } from './board.queries.js';
import { afterSignOfLife, isOnline, isSignOfLife } from './board.rules.js';

/** A customer is waiting for the answer. */
const PROBE_TIMEOUT_MS = 1_000;

@Injectable()
export class Presence {
  constructor(
    private readonly database: Database,
    private readonly downlink: Downlink,
    private readonly settings: DeviceCommandSettings,
  ) {}

  /**
   * Whether the board is online. Before saying no it asks the broker, and records a yes: a will does
   * not name its connection, and a hello is lost if the bridge is away.
   */
  async confirm(board: Board): Promise<boolean> {
    const { boardSilenceMs } = this.settings;
    if (isOnline(board, await readClock(this.database), boardSilenceMs)) return true;
    if (board.journal === null) return false;

    const { imei } = board;
    const sent = await this.downlink.send(imei, { t: 'probe' }, { timeoutMs: PROBE_TIMEOUT_MS });
    if (!sent) return false;
    const probe = {
      subscribed: sent.subscribed,
      sentAt: toDate(sent.sentAt),
      listeningSince: toDate(sent.listeningSince),
    };
    if (!isSignOfLife(board, probe, boardSilenceMs)) return false;

    await this.database.transaction(async (tx) => {
      const current = await lockBoard(tx, imei);
      if (!current) return;
      await logNews(tx, current, { t: 'probe' }, probe.sentAt, this.settings);
      await updateBoard(tx, imei, afterSignOfLife(current, probe.sentAt));
    });
    return true;
  }
}
