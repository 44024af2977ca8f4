import { Controller } from '@nestjs/common';
import { In } from 'typeorm';
import {
  type Answer,
  CHOSEN_ID,
  type ListMerchantsRequest,
  type ListMerchantsResponse,
  memberOf,
  Payments,
  toTimestamp,
  WeChatKeyKind,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { App, Merchant, WeChatKey } from './merchant.entity.js';

@Controller()
export class ListMerchants {
  constructor(private readonly database: Database) {}

  @OnCall(Payments.listMerchants)
  async handle({ tenantId }: ListMerchantsRequest): Promise<Answer<ListMerchantsResponse>> {
    if (tenantId !== undefined && !CHOSEN_ID.test(tenantId)) return { merchants: [] };
    const { manager } = this.database;
    const merchants = await manager.find(Merchant, {
      select: { mchId: true, tenantId: true, serial: true },
      where: tenantId === undefined ? {} : { tenantId },
      order: { mchId: 'ASC' },
    });
    const where = { mchId: In(merchants.map(({ mchId }) => mchId)) };
    const apps = await manager.find(App, { where, order: { registeredAt: 'ASC' } });
    const keys = await manager.find(WeChatKey, { where, order: { expiresAt: 'ASC' } });

    return {
      merchants: merchants.map((merchant) => ({
        tenantId: merchant.tenantId,
        mchId: merchant.mchId,
        merchantSerial: merchant.serial,
        appIds: apps.filter(({ mchId }) => mchId === merchant.mchId).map(({ appId }) => appId),
        wechatKeys: keys
          .filter(({ mchId }) => mchId === merchant.mchId)
          .map(({ keyId, kind, expiresAt }) => ({
            id: keyId,
            kind: memberOf(WeChatKeyKind, kind),
            expiresAt: expiresAt ? toTimestamp(expiresAt) : undefined,
          })),
      })),
    };
  }
}
