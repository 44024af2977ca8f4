import { Controller } from '@nestjs/common';
import {
  type Answer,
  Catalog,
  type SetMachineActiveRequest,
  type SetMachineActiveResponse,
  type SetMachineChannelRequest,
  type SetMachineChannelResponse,
  type SetSidePriceRequest,
  type SetSidePriceResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { checkId } from '../record.rules.js';
import { MachineRecord } from './machine.entity.js';
import { lockMachine } from './machine.queries.js';
import { ARCADE_HAS_NO_SIDE_PRICE, checkSidePrice, MACHINE_NOT_FOUND } from './machine.rules.js';
import { checkPrices, tidyPrices } from './price.rules.js';

@Controller()
export class ChangeMachine {
  constructor(private readonly database: Database) {}

  @OnCall(Catalog.setMachineActive)
  async setActive(request: SetMachineActiveRequest): Promise<Answer<SetMachineActiveResponse>> {
    const before = await this.change(request.machineId, { active: request.active });
    return before ? { wasActive: before.active } : MACHINE_NOT_FOUND;
  }

  @OnCall(Catalog.setMachineChannel)
  async setChannel(request: SetMachineChannelRequest): Promise<Answer<SetMachineChannelResponse>> {
    const { machineId, appId } = request;
    const refusal = checkId(appId, 'appId');
    if (refusal) return refusal;

    const before = await this.change(machineId, { appId });
    return before ? { oldAppId: before.appId } : MACHINE_NOT_FOUND;
  }

  @OnCall(Catalog.setSidePrice)
  async setSidePrice(request: SetSidePriceRequest): Promise<Answer<SetSidePriceResponse>> {
    const { machineId: id, sidePriceFen, list } = request;
    const refusal = checkSidePrice(sidePriceFen) ?? checkPrices(sidePriceFen, list?.prices ?? []);
    if (refusal) return refusal;

    return this.database.transaction(async (tx) => {
      const machine = await lockMachine(tx, id);
      if (!machine) return MACHINE_NOT_FOUND;
      if (machine.sidePriceFen === null) return ARCADE_HAS_NO_SIDE_PRICE;
      const prices = tidyPrices(list?.prices ?? machine.prices);
      await tx.manager.update(MachineRecord, { id }, { sidePriceFen, prices });
      return { oldSidePriceFen: machine.sidePriceFen, oldPrices: machine.prices, prices };
    });
  }

  /** Returns the machine as it was. */
  private change(id: string, changes: Partial<MachineRecord>): Promise<MachineRecord | null> {
    return this.database.transaction(async (tx) => {
      const machine = await lockMachine(tx, id);
      if (machine) await tx.manager.update(MachineRecord, { id }, changes);
      return machine;
    });
  }
}
