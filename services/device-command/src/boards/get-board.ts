import { Controller } from '@nestjs/common';
import {
  type Answer,
  Boards,
  type GetBoardRequest,
  type GetBoardResponse,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { findBoard } from './board.queries.js';

export const BOARD_NOT_FOUND = Refusal.notFound('board_not_found', 'No board has that IMEI.');

@Controller()
export class GetBoard {
  constructor(private readonly database: Database) {}

  @OnCall(Boards.getBoard)
  async handle({ imei }: GetBoardRequest): Promise<Answer<GetBoardResponse>> {
    const board = await findBoard(this.database, imei);
    return board ? { tenantId: board.tenantId } : BOARD_NOT_FOUND;
  }
}
