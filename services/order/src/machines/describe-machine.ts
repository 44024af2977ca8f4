import { Controller } from '@nestjs/common';
import {
  type Answer,
  type DescribeMachineRequest,
  type DescribeMachineResponse,
  Orders,
  present,
  Refusal,
} from '#libs/contracts';
import { OnCall } from '#libs/messaging';
import { checkDevice, checkPriced, pricesOnSale } from './machine.rules.js';
import { Machines } from './machines.js';

@Controller()
export class DescribeMachine {
  constructor(private readonly machines: Machines) {}

  @OnCall(Orders.describeMachine)
  async handle(request: DescribeMachineRequest): Promise<Answer<DescribeMachineResponse>> {
    const machine = await this.machines.byCode(request.machineCode, present(request.customer));
    if (machine instanceof Refusal) return machine;

    const { kind, name, offers, sidePriceFen } = machine;
    const device = await this.machines.deviceOnSale(machine);
    const refusal =
      device instanceof Refusal ? device : (checkDevice(device) ?? checkPriced(machine, device));
    const capabilities = device instanceof Refusal ? undefined : device.capabilities;
    const prices = device instanceof Refusal ? [] : pricesOnSale(machine, device);
    const why = { unavailableReason: refusal?.reason, unavailableMessage: refusal?.message };
    return { kind, name, offers, sidePriceFen, capabilities, prices, ...why };
  }
}
