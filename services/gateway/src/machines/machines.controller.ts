import { Controller, Get, Param } from '@nestjs/common';
import { ApiBearerAuth, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { MachineKind, nameOf, Orders, type PrinterCapabilities } from '#libs/contracts';
import { sidePriceBodyOf, unwrap, WalletReply } from '#libs/http';
import { Bus } from '#libs/messaging';
import { CurrentCustomer } from '../sessions/customer.guard.js';
import type { Identity } from '../sessions/session-tokens.js';
import { type CapabilitiesReply, MachineReply } from './machines.dto.js';

@Controller('v1/machines')
@ApiBearerAuth()
export class MachinesController {
  constructor(private readonly bus: Bus) {}

  @Get(':code')
  @ApiOperation({ summary: "Look up a sticker's code, or a board's IMEI" })
  @ApiOkResponse({ type: MachineReply })
  async describe(
    @CurrentCustomer() customer: Identity,
    @Param('code') machineCode: string,
  ): Promise<MachineReply> {
    const machine = unwrap(await this.bus.call(Orders.describeMachine, { customer, machineCode }));
    return {
      kind: nameOf(MachineKind, machine.kind),
      name: machine.name,
      storeName: machine.storeName,
      available: machine.unavailableReason === undefined,
      unavailableReason: machine.unavailableReason,
      unavailableMessage: machine.unavailableMessage,
      offers: machine.offers.map(({ id, coins, priceFen }) => ({ id, coins, priceFen })),
      topUps: machine.topUps.map(({ id, coins, bonusCoins, priceFen }) => ({
        id,
        coins,
        bonusCoins,
        priceFen,
      })),
      wallet: machine.wallet && new WalletReply(machine.wallet),
      takesWalletCoins: machine.takesWalletCoins,
      sidePriceFen: machine.sidePriceFen,
      prices: machine.prices.map(sidePriceBodyOf),
      capabilities: machine.capabilities && capabilitiesReply(machine.capabilities),
      queue: machine.queue && { jobs: machine.queue.jobs, waitSeconds: machine.queue.waitSeconds },
    };
  }
}

function capabilitiesReply({ papers, colour, duplex }: PrinterCapabilities): CapabilitiesReply {
  return { papers, colour, duplex };
}
