import { Controller } from '@nestjs/common';
import {
  type Answer,
  type CheckDeviceRequest,
  type CheckDeviceResponse,
  PrintFulfilment,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { PrintDispatchSettings } from '../config.js';
import { isId } from '../text.rules.js';
import { findNews } from './printer.queries.js';
import { unavailableReason } from './printer.rules.js';

@Controller()
export class CheckPrinter {
  constructor(
    private readonly database: Database,
    private readonly settings: PrintDispatchSettings,
  ) {}

  @OnCall(PrintFulfilment.checkDevice)
  async handle({ tenantId, deviceId }: CheckDeviceRequest): Promise<Answer<CheckDeviceResponse>> {
    const wellFormed = isId(tenantId) && isId(deviceId);
    const news = wellFormed ? await findNews(this.database, tenantId, deviceId) : undefined;
    return { unavailableReason: unavailableReason(news, this.settings.agentOfflineMs) };
  }
}
