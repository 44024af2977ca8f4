import { Injectable } from '@nestjs/common';
import {
  Catalog,
  CoinFulfilment,
  type Customer,
  type Machine,
  MachineKind,
  nameOf,
  present,
  PrintFulfilment,
  Refusal,
} from '#libs/contracts';
import { Bus } from '#libs/messaging';
import { checkActive, checkChannel, checkOnSale, refuseUnavailable } from './machine.rules.js';

const FULFILLED_BY = { printer: PrintFulfilment, arcade: CoinFulfilment };

/** What the catalog and the fulfilment services know about a machine, as one customer may see it. */
@Injectable()
export class Machines {
  constructor(private readonly bus: Bus) {}

  async byCode(code: string, customer: Customer): Promise<Machine | Refusal> {
    return inChannel(await this.bus.call(Catalog.resolveSticker, { code }), customer);
  }

  async byId(machineId: string, customer: Pick<Customer, 'appId'>): Promise<Machine | Refusal> {
    return inChannel(await this.bus.call(Catalog.getMachine, { machineId }), customer);
  }

  async deviceReason(
    kind: keyof typeof FULFILLED_BY,
    device: Pick<Machine, 'tenantId' | 'deviceId'>,
  ): Promise<string | undefined> {
    return (await this.bus.demand(FULFILLED_BY[kind].checkDevice, device)).unavailableReason;
  }

  async checkAvailable(machine: Machine): Promise<Refusal | undefined> {
    return checkOnSale(machine) ?? (await this.checkDevice(machine));
  }

  /** For an order that nobody could pay so far. Its price is frozen, so the offers do not count. */
  async checkResumable(order: { machineId: string; appId: string }): Promise<Refusal | undefined> {
    const machine = await this.byId(order.machineId, order);
    if (machine instanceof Refusal) return machine;
    return checkActive(machine) ?? (await this.checkDevice(machine));
  }

  private async checkDevice({ kind, tenantId, deviceId }: Machine): Promise<Refusal | undefined> {
    const reason = await this.deviceReason(nameOf(MachineKind, kind), { tenantId, deviceId });
    return reason === undefined ? undefined : refuseUnavailable(reason);
  }
}

function inChannel(
  answer: { machine?: Machine } | Refusal,
  customer: Pick<Customer, 'appId'>,
): Machine | Refusal {
  if (answer instanceof Refusal) return answer;
  const machine = present(answer.machine);
  return checkChannel(machine, customer) ?? machine;
}
