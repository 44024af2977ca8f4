import { Injectable } from '@nestjs/common';
import { present } from '#libs/contracts';
import {
  Database,
  readClock,
  type SharedCommits,
  type Transaction,
  updateRow,
} from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { Activity } from '#libs/telemetry';
import type { Board } from '../boards/board.entity.js';
import { findBoards, lockBoard } from '../boards/board.queries.js';
import { isOnline } from '../boards/board.rules.js';
import { Presence } from '../boards/presence.js';
import { DeviceCommandSettings } from '../config.js';
import { CommandMetrics } from './command-metrics.js';
import { Command } from './command.entity.js';
import {
  type Due,
  findCommand,
  findDue,
  findFirstInQueue,
  hastenFirstInQueue,
  type Summary,
} from './command.queries.js';
import { nextStep } from './command.rules.js';
import { announceReview, finishUnsent } from './outcomes.js';
import { type Outgoing, SendCommand } from './send-command.js';

const BATCH = 64;

/** A command, and whose turn it is at its board, as read under the board's lock. */
interface Standing {
  readonly command: Command;
  readonly firstId?: string;
  readonly now: Date;
}

/** Takes each due command one step on: commits the intent, sends, then commits the result. */
@Injectable()
export class DispatchCommands extends Sweep {
  private readonly commits: SharedCommits;

  constructor(
    private readonly database: Database,
    private readonly send: SendCommand,
    private readonly presence: Presence,
    private readonly settings: DeviceCommandSettings,
    private readonly metrics: CommandMetrics,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
    this.commits = database.sharedCommits();
  }

  /** A new command takes its first step in the commit that creates it. Needs the board's lock. */
  async begin(tx: Transaction, board: Board, id: string): Promise<void> {
    const standing = await readStanding(tx, id, board.imei);
    // About a board that seems offline the broker is asked first, which no transaction may do.
    if (!this.isOnline(board, standing.now) || !this.send.hasRoom) {
      tx.afterCommit(() => this.wake());
      return;
    }
    const outgoing = await this.decide(tx, board, standing);
    if (outgoing) tx.afterCommit(() => this.send.run(outgoing));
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

    const results = await Promise.allSettled(
      due.map((command) => {
        const board = boards.find(({ imei }) => imei === command.imei);
        return this.activityFor(command).run(() => this.advance(command, board));
      }),
    );
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
    return due.length === BATCH;
  }

  private activityFor({ id, orderNo, imei }: Summary): Activity {
    const activity = Activity.internal('device-command', this.log, 'dispatch a command');
    activity.learn({ orderNo, commandId: id, imei });
    return activity;
  }

  private isOnline(board: Board, now: Date): boolean {
    return isOnline(board, now, this.settings.boardSilenceMs);
  }

  private async advance({ id, imei, state, now }: Due, board?: Board): Promise<void> {
    if (state === 'created' && board && !this.isOnline(board, now))
      await this.presence.confirm(board);
    const outgoing = await this.commits.transaction(imei, async (tx) =>
      this.decide(tx, await lockBoard(tx, imei), await readStanding(tx, id, imei)),
    );
    if (outgoing) await this.send.run(outgoing);
  }

  private async decide(
    tx: Transaction,
    board: Board | null,
    { command, firstId, now }: Standing,
  ): Promise<Outgoing | undefined> {
    const { id, imei, orderNo, sends } = command;
    const isFree = board?.disabled === false && firstId === id && this.isOnline(board, now);
    const step = nextStep(
      command,
      { now, freeJournal: isFree ? board.journal : null },
      this.settings,
    );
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
}

async function readStanding(tx: Transaction, id: string, imei: string): Promise<Standing> {
  const [command, first, now] = await Promise.all([
    findCommand(tx, id),
    findFirstInQueue(tx, imei),
    readClock(tx),
  ]);
  return { command: present(command), firstId: first?.id, now };
}
