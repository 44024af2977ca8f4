import { Injectable } from '@nestjs/common';
import { present } from '#libs/contracts';
import { Database, type SharedCommits, type Transaction, updateRow } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { Activity } from '#libs/telemetry';
import type { Board } from '../boards/board.entity.js';
import { findBoards, lockBoard } from '../boards/board.queries.js';
import { isOnline } from '../boards/board.rules.js';
import { Presence } from '../boards/presence.js';
import { DeviceCommandSettings } from '../config.js';
import { Downlink } from '../protocol/downlink.js';
import { CommandMetrics } from './command-metrics.js';
import { Command } from './command.entity.js';
import {
  type Due,
  findCommand,
  findDue,
  hastenFirstInQueue,
  notePublishResult,
  readTurn,
  type Summary,
} from './command.queries.js';
import { type Instruction, nextStep } from './command.rules.js';
import { announceReview, finishUnsent } from './outcomes.js';

const BATCH = 64;

interface Outgoing {
  readonly command: Command;
  readonly instruction: Instruction;
}

/** Takes each due command one step on: commits the intent, sends, then commits the result. */
@Injectable()
export class DispatchCommands extends Sweep {
  private readonly commits: SharedCommits;

  constructor(
    private readonly database: Database,
    private readonly downlink: Downlink,
    private readonly presence: Presence,
    private readonly settings: DeviceCommandSettings,
    private readonly metrics: CommandMetrics,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
    this.commits = database.sharedCommits();
  }

  /** For when a board has been heard from or has become free. Needs the board's lock. */
  async resume(tx: Transaction, imei: string): Promise<void> {
    if (await hastenFirstInQueue(tx, imei, this.settings.commandRetryMs)) {
      tx.afterCommit(() => this.wake());
    }
  }

  protected async pass(): Promise<boolean> {
    const due = await findDue(this.database, BATCH);
    if (due.length === 0) return false;
    const boards = await findBoards(
      this.database,
      due.map(({ imei }) => imei),
    );

    const published: Command[] = [];
    const results = await Promise.allSettled(
      due.map((command) =>
        this.activityFor(command).run(async () => {
          const board = boards.find(({ imei }) => imei === command.imei);
          const outgoing = await this.advance(command, board);
          if (outgoing && (await this.send(outgoing))) published.push(outgoing.command);
        }),
      ),
    );
    if (published.length > 0) await notePublishResult(this.database, published, 'published');
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
    return due.length === BATCH;
  }

  private activityFor({ id, orderNo, imei }: Summary): Activity {
    const activity = Activity.internal('device-command', this.log, 'dispatch a command');
    activity.learn({ orderNo, commandId: id, imei });
    return activity;
  }

  private async advance(
    { id, imei, state, now }: Due,
    board?: Board,
  ): Promise<Outgoing | undefined> {
    if (state === 'created' && board && !isOnline(board, now, this.settings.boardSilenceMs)) {
      await this.presence.confirm(board);
    }
    return this.commits.transaction((tx) => this.decide(tx, id, imei));
  }

  private async decide(tx: Transaction, id: string, imei: string): Promise<Outgoing | undefined> {
    // They are sent together and run in this order, so the last two read under the lock.
    const [board, found, { id: firstId, now }] = await Promise.all([
      lockBoard(tx, imei),
      findCommand(tx, id),
      readTurn(tx, imei),
    ]);
    const command = present(found);
    const isFree =
      board?.disabled === false &&
      firstId === id &&
      isOnline(board, now, this.settings.boardSilenceMs);
    const step = nextStep(
      command,
      { now, freeJournal: isFree ? board.journal : null },
      this.settings,
    );
    const { orderNo, sends } = command;
    if ('changes' in step) {
      const isFirstSend = step.kind === 'send' && sends === 0;
      const make = board && isFirstSend && { model: board.model, firmware: board.firmware };
      await updateRow(tx, Command, id, { ...step.changes, ...make });
    }

    switch (step.kind) {
      case 'none':
      case 'wait':
        return undefined;
      case 'expire':
        tx.record(
          orderNo,
          'command_expired',
          `never sent: the board was ${board?.disabled ? 'disabled' : 'offline or busy'}`,
        );
        this.metrics.expired(tx);
        await finishUnsent(tx, command);
        await this.resume(tx, imei);
        return undefined;
      case 'review':
        tx.record(orderNo, 'command_unanswered', 'no answer to dispense or to cancel');
        this.metrics.unanswered(tx, command);
        await announceReview(tx, command, {
          reason: `Board ${imei} has not answered, and may have paid out.`,
          atLeast: 0,
          ended: false,
        });
        return undefined;
      case 'send':
        if (step.changes.state === 'timeout') {
          tx.record(orderNo, 'command_cancelling', `no receipt after attempt ${sends}`);
        }
        // Written now, since a fast board's receipt is recorded before the broker's confirmation.
        if (step.instruction.t === 'dispense') {
          tx.record(orderNo, 'command_sent', `attempt ${sends + 1}, command ${id}`);
        }
        return { command: Object.assign(command, step.changes), instruction: step.instruction };
    }
  }

  /** Whether the broker has confirmed a `dispense`. */
  private async send({ command, instruction }: Outgoing): Promise<boolean> {
    const confirmed = await this.downlink.send(command.imei, instruction);
    if (instruction.t !== 'dispense') return false;
    this.metrics.published(confirmed !== undefined);
    if (confirmed) return true;

    await this.database.transaction(async (tx) => {
      await notePublishResult(tx, [command], 'publish_failed');
      const detail = `the broker did not confirm attempt ${command.sends}`;
      tx.record(command.orderNo, 'publish_failed', detail);
    });
    return false;
  }
}
