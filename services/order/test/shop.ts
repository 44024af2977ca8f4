import {
  Catalog,
  CoinFulfilment,
  Documents,
  type Fields,
  FulfilmentState,
  type Machine,
  MachineKind,
  nameOf,
  OnFailure,
  Orders,
  Payments,
  PaymentState,
  PaymentSucceeded,
  PrintFulfilment,
  Refusal,
  toTimestamp,
} from '#libs/contracts';
import type { Environment } from '#libs/runtime';
import { TestBed } from '#test/service';
import { order } from '../src/index.js';

export const customer = { appId: 'wx1', openId: 'alice' };
export const shares = [{ resellerId: 'r1', resellerName: 'District', bps: 3_000 }];
const payoutPolicy = { waitSeconds: 120, receiptLimitSeconds: 86_400, onFailure: OnFailure.REFUND };
export const printPolicy = { waitSeconds: 600, maxAttempts: 3, reassignAfterSeconds: 120 };
const place = {
  tenantId: 't1',
  storeId: 's1',
  appId: 'wx1',
  shares,
  payoutPolicy,
  printPolicy,
  inactive: false,
  offSaleOfferIds: [],
};

export const arcade = {
  ...place,
  id: 'm-arcade',
  kind: MachineKind.ARCADE,
  name: 'Arcade',
  deviceId: '860000000000017',
  offers: [{ id: 'ten', coins: 10, priceFen: 1_000 }],
};

export const printer = {
  ...place,
  id: 'm-printer',
  kind: MachineKind.PRINTER,
  name: 'Printer',
  deviceId: 'p1',
  offers: [],
  sidePriceFen: 20,
};

export const tenCoins = {
  case: 'offer',
  value: { machineCode: 'm-arcade', offerId: 'ten' },
} as const;

export type Shop = Awaited<ReturnType<typeof openShop>>;

/** The order service, with neighbours that say yes to everything. */
export async function openShop(environment: Environment = {}) {
  const bed = await TestBed.create();
  const service = await bed.start(order, environment);

  async function sell(...machines: Fields<Machine>[]) {
    const find = (id: string) => {
      const machine = machines.find((candidate) => candidate.id === id);
      return machine ? { machine } : Refusal.notFound('machine_not_found', 'No such machine.');
    };
    await bed.answer(Catalog.resolveSticker, ({ code }) => find(code));
    await bed.answer(Catalog.getMachine, ({ machineId }) => find(machineId));
  }

  /** Back to the defaults, for the next test. */
  async function reset() {
    await sell(arcade, printer);
    await bed.answer(CoinFulfilment.checkDevice, () => ({}));
    await bed.answer(PrintFulfilment.checkDevice, () => ({}));
    await bed.answer(Documents.composePrintFile, () => ({
      fileId: 'f1',
      sha256: 'ab',
      impressions: 22,
    }));
    await bed.answer(Payments.prepay, ({ orderNo }) => ({
      payParams: {
        appId: 'wx1',
        timeStamp: '1',
        nonceStr: `nonce-${orderNo}`,
        package: `prepay_id=${orderNo}`,
        signType: 'RSA',
        paySign: 'signature',
      },
    }));
  }
  await reset();

  return {
    bed,
    service,
    sell,
    reset,

    async orderCoins() {
      const request = { customer, idempotencyKey: crypto.randomUUID(), purchase: tenCoins };
      return (await bed.bus.demand(Orders.placeOrder, request)).orderNo;
    },

    paymentOf(orderNo: string, amountFen = 1_000) {
      const paidAt = toTimestamp(new Date());
      return { orderNo, tenantId: 't1', transactionId: `tx-${orderNo}`, amountFen, paidAt };
    },

    pay(orderNo: string, amountFen?: number) {
      return bed.deliver(service, PaymentSucceeded, this.paymentOf(orderNo, amountFen));
    },

    async view(orderNo: string) {
      const { order: found } = await bed.bus.demand(Orders.inspectOrder, { orderNo });
      return {
        ...found,
        payment: nameOf(PaymentState, found!.payment),
        fulfilment: nameOf(FulfilmentState, found!.fulfilment),
      };
    },

    async countOrders() {
      return (await service.database.query('SELECT FROM orders')).length;
    },
  };
}
