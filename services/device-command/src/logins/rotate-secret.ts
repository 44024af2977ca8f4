import { Controller } from '@nestjs/common';
import {
  type Answer,
  Boards,
  Refusal,
  type RotateBoardSecretRequest,
  type RotateBoardSecretResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { lockBoard } from '../boards/board.queries.js';
import { BOARD_NOT_FOUND } from '../boards/get-board.js';
import { Logins } from './logins.js';

@Controller()
export class RotateSecret {
  constructor(
    private readonly database: Database,
    private readonly logins: Logins,
  ) {}

  @OnCall(Boards.rotateBoardSecret)
  async handle({
    imei,
    tenantId,
  }: RotateBoardSecretRequest): Promise<Answer<RotateBoardSecretResponse>> {
    const rotated = await this.database.transaction(async (tx) => {
      const board = await lockBoard(tx, imei);
      if (board?.tenantId !== tenantId) return BOARD_NOT_FOUND;

      const sealedSecret = this.logins.newSealedSecret(imei);
      const secretVersion = board.secretVersion + 1;
      await this.logins.change(tx, board, { sealedSecret, secretVersion });
      return { secret: this.logins.secretOf({ imei, sealedSecret }), secretVersion };
    });
    if (rotated instanceof Refusal) return rotated;
    return { ...rotated, brokerUpdated: (await this.logins.apply(imei)) === undefined };
  }
}
