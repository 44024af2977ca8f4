import { Controller } from '@nestjs/common';
import {
  type Answer,
  Catalog,
  type CreateMachineRequest,
  type CreateMachineResponse,
  MachineKind,
  nameOf,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { insertOnce } from '../insert-once.js';
import { Store } from '../network/network.entities.js';
import { unknown } from '../record.rules.js';
import { MachineRecord } from './machine.entity.js';
import { insertOffers } from './machine.queries.js';
import { checkMachine } from './machine.rules.js';
import { currentCode, issueSticker } from './sticker.queries.js';

@Controller()
export class CreateMachine {
  constructor(private readonly database: Database) {}

  @OnCall(Catalog.createMachine)
  async handle(request: CreateMachineRequest): Promise<Answer<CreateMachineResponse>> {
    const refusal = checkMachine(request);
    if (refusal) return refusal;

    const { id, storeId, appId, name, deviceId, offers, sidePriceFen = null } = request;
    const store = await this.database.manager.findOneBy(Store, { id: storeId });
    if (!store) return unknown('store', storeId);

    const { tenantId } = store;
    const kind = nameOf(MachineKind, request.kind);
    const machine = { id, tenantId, storeId, appId, kind, name, deviceId, sidePriceFen };
    return this.database.transaction(async (tx) => {
      if (await insertOnce(tx, MachineRecord, machine)) {
        await insertOffers(tx, id, offers);
        return { code: await issueSticker(tx, id) };
      }
      const code = await currentCode(tx, id);
      if (code !== undefined) return { code };
      return Refusal.conflict('device_in_use', `Another machine has the device "${deviceId}".`);
    });
  }
}
