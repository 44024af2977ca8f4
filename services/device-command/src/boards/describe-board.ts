import { Controller } from '@nestjs/common';
import {
  type Answer,
  BoardCondition,
  BoardEvidence,
  CommandProgress,
  type DescribeBoardRequest,
  type DescribeBoardResponse,
  type Fields,
  memberOf,
  type QueuedCommand,
  toTimestamp,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { findQueue, type Queued } from '../commands/command.queries.js';
import { Board } from './board.entity.js';
import { findBoard } from './board.queries.js';
import { BOARD_NOT_FOUND } from './get-board.js';
import { Presence } from './presence.js';

const MAX_WAITING = 100;

@Controller()
export class DescribeBoard {
  constructor(
    private readonly database: Database,
    private readonly presence: Presence,
  ) {}

  @OnCall(BoardEvidence.describeBoard)
  async handle({ imei, tenantId }: DescribeBoardRequest): Promise<Answer<DescribeBoardResponse>> {
    const found = await findBoard(this.database, imei);
    if (found?.tenantId !== tenantId) return BOARD_NOT_FOUND;
    const online = await this.presence.confirm(found);
    // Read again, since confirming may have been a sign of life.
    const board = await this.database.manager.findOneByOrFail(Board, { imei });

    const queue = await findQueue(this.database, imei, 1 + MAX_WAITING);
    const unanswered = queue.find(({ sends }) => sends > 0);
    const waiting = queue.filter(({ sends }) => sends === 0).slice(0, MAX_WAITING);
    const { disabled, secretVersion, loginCheckedAt } = board;
    return {
      online,
      heardAt: board.heardAt ? toTimestamp(board.heardAt) : undefined,
      state: board.state ? memberOf(BoardCondition, board.state) : undefined,
      coinsOut: board.coinsOut ?? undefined,
      coinsIn: board.coinsIn ?? undefined,
      journal: board.journal ?? undefined,
      model: board.model ?? undefined,
      firmware: board.firmware ?? undefined,
      helloAt: board.helloAt ? toTimestamp(board.helloAt) : undefined,
      login: { disabled, secretVersion, brokerUpdated: loginCheckedAt !== null },
      unanswered: unanswered && summaryOf(unanswered),
      waiting: waiting.map(summaryOf),
      waitingCount: (queue[0]?.queueLength ?? 0) - (unanswered ? 1 : 0),
    };
  }
}

function summaryOf(command: Queued): Fields<QueuedCommand> {
  const { id, orderNo, round, coins, sends, firstSentAt, lastSentAt } = command;
  return {
    id,
    orderNo,
    round,
    coins,
    state: memberOf(CommandProgress, command.state),
    sendBy: toTimestamp(command.sendBy),
    sends,
    firstSentAt: firstSentAt ? toTimestamp(firstSentAt) : undefined,
    lastSentAt: lastSentAt ? toTimestamp(lastSentAt) : undefined,
  };
}
