import { Controller } from '@nestjs/common';
import {
  type Answer,
  type ListEarningsRequest,
  type ListEarningsResponse,
  Settlement,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { Earning } from './earning.entity.js';

@Controller()
export class ListEarnings {
  constructor(private readonly database: Database) {}

  @OnCall(Settlement.listEarnings)
  async handle({ orderNo }: ListEarningsRequest): Promise<Answer<ListEarningsResponse>> {
    const earnings = await this.database.manager.find(Earning, {
      where: { orderNo },
      order: { position: 'ASC' },
    });
    return { earnings };
  }
}
