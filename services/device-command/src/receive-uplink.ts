import { Controller } from '@nestjs/common';
import { BoardMessageReceived, toDate } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { Log } from '#libs/runtime';
import { lockBoard, updateBoard } from './boards/board.queries.js';
import { afterReport, afterSignOfLife } from './boards/board.rules.js';
import { CommandMetrics } from './commands/command-metrics.js';
import { DispatchCommands } from './commands/dispatch-commands.js';
import { DeviceCommandSettings } from './config.js';
import { keepReading } from './counters/counter.queries.js';
import { logNews } from './online-log/log-news.js';
import { Downlink } from './protocol/downlink.js';
import { readUplink } from './protocol/uplink.js';
import { recordReceipt } from './receipts/record-receipt.js';

@Controller()
export class ReceiveUplink {
  constructor(
    private readonly dispatcher: DispatchCommands,
    private readonly downlink: Downlink,
    private readonly settings: DeviceCommandSettings,
    private readonly metrics: CommandMetrics,
    private readonly log: Log,
  ) {}

  @OnEvent(BoardMessageReceived)
  async handle(event: BoardMessageReceived, tx: Transaction): Promise<void> {
    const { imei, payload } = event;
    const message = readUplink(payload);
    if (!message) {
      this.log.warn({ imei }, 'Ignored a message that is not in the protocol');
      return;
    }
    const board = await lockBoard(tx, imei);
    if (!board) {
      this.log.warn({ imei }, 'Ignored a message from an unregistered board');
      return;
    }

    const receivedAt = toDate(event.receivedAt);
    await logNews(tx, board, message, receivedAt, this.settings);
    if (message.t === 'receipt') {
      const arrival = { sender: imei, receivedAt, payload };
      await updateBoard(tx, imei, afterSignOfLife(board, receivedAt));
      await recordReceipt(tx, board, message, arrival, this.settings, this.metrics);
      // The ack lets the board forget. If it is lost, the board repeats and gets another.
      tx.afterCommit(() => this.downlink.send(imei, { t: 'ack', id: message.id }));
    } else {
      await updateBoard(tx, imei, afterReport(board, message, receivedAt));
    }
    if (message.t === 'status' && message.out !== null) {
      const reading = { imei, at: receivedAt, out: message.out };
      await keepReading(tx, reading, this.settings.counterMarginMs);
    }
    if (message.t !== 'offline') await this.dispatcher.resume(tx, imei);
  }
}
