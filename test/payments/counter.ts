import { randomUUID } from 'node:crypto';
import { Catalog, CoinFulfilment, CoinsRequested, Orders, present } from '#libs/contracts';
import { eventually } from '#test/eventually';
import type { RunningService } from '#test/service';
import { order } from '../../services/order/src/index.js';
import { arcade, tenCoins } from '../../services/order/test/shop.js';
import { APP_ID, type Fixture } from '../../services/payment/test/fixture.js';

/** The order service in front of the fixture's payment service, selling ten coins for ¥10. */
export class Counter {
  service!: RunningService;

  constructor(private readonly f: Fixture) {
    beforeAll(async () => {
      const { bed, tenantId } = f;
      const machine = { ...arcade, tenantId, appId: APP_ID };
      await bed.answer(Catalog.resolveSticker, () => ({ machine }));
      await bed.answer(CoinFulfilment.checkDevice, () => ({}));
      this.service = await bed.start(order);
    });
  }

  async place(idempotencyKey: string = randomUUID()) {
    const request = { customer: this.f.customer, idempotencyKey, purchase: tenCoins };
    const placed = await this.f.bed.bus.demand(Orders.placeOrder, request, { timeoutMs: 15_000 });
    const payParams = present(placed.payParams);
    return { idempotencyKey, orderNo: placed.orderNo, payParams, payPackage: payParams.package };
  }

  async expectOneDelivery(orderNo: string) {
    await this.f.expectAnswer(orderNo, 'succeeded');
    await eventually(() => expect(this.f.bed.events(CoinsRequested, { orderNo })).toHaveLength(1));
  }
}
