import { Controller } from '@nestjs/common';
import {
  type Answer,
  type CheckDeviceRequest,
  type CheckDeviceResponse,
  checkLimit,
  type GetPrinterRequest,
  type GetPrinterResponse,
  type ListPrintersRequest,
  type ListPrintersResponse,
  Printers,
  PrintFulfilment,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { PrintDispatchSettings } from '../config.js';
import { PRINTER_NOT_FOUND, viewOf } from './printer-view.js';
import { findNews, listNews } from './printer.queries.js';
import { unavailableReason } from './printer.rules.js';

@Controller()
export class ShowPrinters {
  constructor(
    private readonly database: Database,
    private readonly settings: PrintDispatchSettings,
  ) {}

  @OnCall(PrintFulfilment.checkDevice)
  async check({ tenantId, deviceId }: CheckDeviceRequest): Promise<Answer<CheckDeviceResponse>> {
    const news = await findNews(this.database, deviceId, tenantId);
    return { unavailableReason: unavailableReason(news, this.settings.agentOfflineMs) };
  }

  @OnCall(Printers.getPrinter)
  async one({ printerId, tenantId }: GetPrinterRequest): Promise<Answer<GetPrinterResponse>> {
    const news = await findNews(this.database, printerId, tenantId);
    return news ? { printer: viewOf(news, this.settings.agentOfflineMs) } : PRINTER_NOT_FOUND;
  }

  @OnCall(Printers.listPrinters)
  async list(request: ListPrintersRequest): Promise<Answer<ListPrintersResponse>> {
    const refusal = checkLimit(request.limit);
    if (refusal) return refusal;
    const page = await listNews(this.database, request);
    return { printers: page.map((news) => viewOf(news, this.settings.agentOfflineMs)) };
  }
}
