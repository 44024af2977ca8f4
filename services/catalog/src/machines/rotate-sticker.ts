import { Controller } from '@nestjs/common';
import {
  type Answer,
  Catalog,
  present,
  type RotateStickerRequest,
  type RotateStickerResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { lockMachine } from './machine.queries.js';
import { MACHINE_NOT_FOUND } from './machine.rules.js';
import { currentCode, issueSticker, retireSticker } from './sticker.queries.js';

@Controller()
export class RotateSticker {
  constructor(private readonly database: Database) {}

  @OnCall(Catalog.rotateSticker)
  handle({ machineId, tenantId }: RotateStickerRequest): Promise<Answer<RotateStickerResponse>> {
    return this.database.transaction(async (tx) => {
      const machine = await lockMachine(tx, machineId);
      if (!machine || (tenantId !== undefined && machine.tenantId !== tenantId)) {
        return MACHINE_NOT_FOUND;
      }

      const oldCode = present(await currentCode(tx, machineId));
      await retireSticker(tx, oldCode);
      return { oldCode, newCode: await issueSticker(tx, machineId), tenantId: machine.tenantId };
    });
  }
}
