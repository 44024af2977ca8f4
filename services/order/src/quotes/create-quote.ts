import { randomUUID } from 'node:crypto';
import { Controller } from '@nestjs/common';
import {
  type Answer,
  type CreateQuoteRequest,
  type CreateQuoteResponse,
  Documents,
  MachineKind,
  Orders,
  present,
  Refusal,
  toTimestamp,
} from '#libs/contracts';
import { Bus, Database, OnCall } from '#libs/messaging';
import { formatYuan, MAX_ORDER_FEN } from '#libs/money';
import { OrderSettings } from '../config.js';
import { checkDevice } from '../machines/machine.rules.js';
import { Machines } from '../machines/machines.js';
import { Quote } from './quote.entity.js';

const COMPOSE_TIMEOUT_MS = 50_000;

@Controller()
export class CreateQuote {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly machines: Machines,
    private readonly settings: OrderSettings,
  ) {}

  @OnCall(Orders.createQuote)
  async handle(request: CreateQuoteRequest): Promise<Answer<CreateQuoteResponse>> {
    const customer = present(request.customer);
    const machine = await this.machines.byCode(request.machineCode, customer);
    if (machine instanceof Refusal) return machine;
    if (machine.kind !== MachineKind.PRINTER) {
      return Refusal.invalid(
        'not_a_printer',
        'This machine does not print; choose one of its offers.',
      );
    }
    const printer = await this.machines.deviceOnSale(machine);
    if (printer instanceof Refusal) return printer;
    const refusal = checkDevice(printer);
    if (refusal) return refusal;

    const ticket = { paper: 'A4', colour: false, duplex: false };
    const file = await this.bus.call(
      Documents.composePrintFile,
      { customer, items: request.items, ticket },
      { timeoutMs: COMPOSE_TIMEOUT_MS },
    );
    if (file instanceof Refusal) return file;

    const amountFen = file.impressions * present(machine.sidePriceFen);
    if (amountFen > MAX_ORDER_FEN) {
      const message = `This would cost ${formatYuan(amountFen)}, and an order is at most ${formatYuan(MAX_ORDER_FEN)}.`;
      return Refusal.invalid('amount_too_large', message);
    }

    const quote: Quote = {
      id: randomUUID(),
      appId: customer.appId,
      openId: customer.openId,
      machineId: machine.id,
      printerId: printer.id,
      capabilitiesVersion: present(printer.capabilitiesVersion),
      fileId: file.fileId,
      sha256: file.sha256,
      ticket,
      blankPages: file.blankPages,
      impressions: file.impressions,
      amountFen,
      expiresAt: new Date(Date.now() + this.settings.quoteTtlMs),
    };
    await this.database.manager.insert(Quote, quote);
    const { id, impressions, expiresAt } = quote;
    return { id, amountFen, impressions, expiresAt: toTimestamp(expiresAt) };
  }
}
