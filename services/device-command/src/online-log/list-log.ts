import { Controller } from '@nestjs/common';
import {
  type Answer,
  BoardEvidence,
  BoardLogCause,
  BoardLogKind,
  checkLimit,
  type ListBoardLogRequest,
  type ListBoardLogResponse,
  memberOf,
  toTimestamp,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { findBoard } from '../boards/board.queries.js';
import { BOARD_NOT_FOUND } from '../boards/get-board.js';
import { pageOfLog } from './log.queries.js';

@Controller()
export class ListLog {
  constructor(private readonly database: Database) {}

  @OnCall(BoardEvidence.listBoardLog)
  async handle(request: ListBoardLogRequest): Promise<Answer<ListBoardLogResponse>> {
    const refusal = checkLimit(request.limit);
    if (refusal) return refusal;
    const board = await findBoard(this.database, request.imei);
    if (board?.tenantId !== request.tenantId) return BOARD_NOT_FOUND;

    const entries = await pageOfLog(this.database, board.imei, request);
    return {
      entries: entries.map((entry) => ({
        id: BigInt(entry.id),
        at: toTimestamp(entry.at),
        kind: memberOf(BoardLogKind, entry.kind),
        value: entry.value,
        cause: entry.cause ? memberOf(BoardLogCause, entry.cause) : undefined,
        coinsOut: entry.coinsOut ?? undefined,
        coinsIn: entry.coinsIn ?? undefined,
      })),
    };
  }
}
