import { Controller } from '@nestjs/common';
import {
  type Answer,
  Boards,
  INVALID_IMEI,
  isImei,
  Refusal,
  type RegisterBoardRequest,
  type RegisterBoardResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { Logins } from '../logins/logins.js';
import { findBoard, insertBoard } from './board.queries.js';

@Controller()
export class RegisterBoard {
  constructor(
    private readonly database: Database,
    private readonly logins: Logins,
  ) {}

  @OnCall(Boards.registerBoard)
  async handle({ imei, tenantId }: RegisterBoardRequest): Promise<Answer<RegisterBoardResponse>> {
    if (!isImei(imei)) return INVALID_IMEI;
    if (!/^\P{C}{1,64}$/u.test(tenantId)) {
      return Refusal.notFound('tenant_not_found', 'No tenant has that id.');
    }

    const sealedSecret = this.logins.newSealedSecret(imei);
    await insertBoard(this.database, { imei, tenantId, sealedSecret });
    const board = await findBoard(this.database, imei);
    if (board?.tenantId !== tenantId) {
      return Refusal.conflict('imei_taken', 'A board with this IMEI belongs to another operator.');
    }

    // On every call, so that the secret is given out only once the broker agrees with the row.
    return (await this.logins.apply(imei)) ?? { secret: this.logins.secretOf(board) };
  }
}
