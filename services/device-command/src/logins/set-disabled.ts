import { Controller } from '@nestjs/common';
import {
  type Answer,
  Boards,
  Refusal,
  type SetBoardDisabledRequest,
  type SetBoardDisabledResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { lockBoard } from '../boards/board.queries.js';
import { BOARD_NOT_FOUND } from '../boards/get-board.js';
import { Logins } from './logins.js';

/** Commands are left to their deadlines: cutting a board off proves nothing about its coins. */
@Controller()
export class SetDisabled {
  constructor(
    private readonly database: Database,
    private readonly logins: Logins,
  ) {}

  @OnCall(Boards.setBoardDisabled)
  async handle({
    imei,
    tenantId,
    disabled,
  }: SetBoardDisabledRequest): Promise<Answer<SetBoardDisabledResponse>> {
    const wasDisabled = await this.database.transaction(async (tx) => {
      const board = await lockBoard(tx, imei);
      if (board?.tenantId !== tenantId) return BOARD_NOT_FOUND;
      if (board.disabled !== disabled) await this.logins.change(tx, board, { disabled });
      return board.disabled;
    });
    if (wasDisabled instanceof Refusal) return wasDisabled;
    return { wasDisabled, brokerUpdated: (await this.logins.apply(imei)) === undefined };
  }
}
