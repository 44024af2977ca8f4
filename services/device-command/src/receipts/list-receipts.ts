import { Controller } from '@nestjs/common';
import {
  type Answer,
  BoardEvidence,
  checkLimit,
  type ListBoardReceiptsRequest,
  type ListBoardReceiptsResponse,
  memberOf,
  ReceiptVerdict,
  toTimestamp,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { findBoard } from '../boards/board.queries.js';
import { BOARD_NOT_FOUND } from '../boards/get-board.js';
import { pageOfReceipts } from './receipt.queries.js';

@Controller()
export class ListReceipts {
  constructor(private readonly database: Database) {}

  @OnCall(BoardEvidence.listBoardReceipts)
  async handle(request: ListBoardReceiptsRequest): Promise<Answer<ListBoardReceiptsResponse>> {
    const refusal = checkLimit(request.limit);
    if (refusal) return refusal;
    const board = await findBoard(this.database, request.imei);
    if (board?.tenantId !== request.tenantId) return BOARD_NOT_FOUND;

    const receipts = await pageOfReceipts(this.database, board, request);
    return {
      receipts: receipts.map((receipt) => ({
        id: BigInt(receipt.id),
        commandId: receipt.commandId,
        orderNo: receipt.orderNo ?? undefined,
        verdict: memberOf(ReceiptVerdict, receipt.verdict),
        code: receipt.code ?? undefined,
        coins: receipt.coins ?? undefined,
        payload: receipt.payload,
        copies: receipt.copies,
        firstReceivedAt: toTimestamp(receipt.firstReceivedAt),
        lastReceivedAt: toTimestamp(receipt.lastReceivedAt),
      })),
    };
  }
}
