import { Customer } from '#built/cli/src/demo/customer.js';
import { MERCHANT, OFFERS, TENANT } from '#built/cli/src/demo/demo-data.js';
import { roleOf } from '#built/cli/src/servers/postgres-roles.js';
import { httpUrl } from '#built/cli/src/stack/ports.js';
import {
  CENTRAL_SERVICES,
  CoinFulfilment,
  STATEFUL_SERVICES,
} from '#built/libs/contracts/src/index.js';
import { inLanes } from '#test/in-lanes';
import { Board } from './board.js';
import type { Contender } from './contender.js';
import { defer, until } from './lifetime.js';
import { COINS, notificationSealer, PRICE_FEN } from './notification.js';
import { checkDurable, type Machine, type Platform } from './platform.js';

const CUSTOMERS = 16;

const UNFINISHED = [
  ...STATEFUL_SERVICES.map(
    (name) => `SELECT FROM ${roleOf(name)}.outbox WHERE state IN ('unsent', 'sent')`,
  ),
  'SELECT FROM scanvend_payment.shipment WHERE due_at IS NOT NULL',
].join(' UNION ALL ');

/** Orders are placed through the customer API and paid at the sandbox, which sends no notification. */
export async function enterScanVend(
  name: string,
  platform: Platform,
  machines = platform.machines,
): Promise<Contender> {
  const { home, ports, database, sandbox, environments } = platform;
  for (const service of STATEFUL_SERVICES) await checkDurable(environments[service].DATABASE_URL);
  await sandbox.adjustMerchant(MERCHANT.mchId, { shippingManaged: true });
  const seal = notificationSealer(home);
  const codes = new Map(machines.map(({ imei, code }) => [imei, code]));
  const boards = await connectBoards(platform, machines);
  const customers = await Promise.all(
    Array.from({ length: CUSTOMERS }, (_, n) => Customer.logIn(httpUrl(ports.gateway), `c${n}`)),
  );
  const offer = {
    offerId: OFFERS.find(({ coins }) => coins === COINS).id,
    expectedCoins: COINS,
    expectedPriceFen: PRICE_FEN,
  };
  let placed = 0;

  const pids = platform.supervisor.pids();
  const pidsOf = (names: string[]) =>
    Object.fromEntries(names.filter((n) => n in pids).map((n) => [n, pids[n]]));
  return {
    name,
    boards,
    notifyUrl: `${httpUrl(ports.payment)}/v1/wechat-pay/notifications/${MERCHANT.mchId}`,
    database,
    earnings: 'scanvend_settlement.earning',
    programs: pidsOf(['fleet', ...CENTRAL_SERVICES]),
    servers: pidsOf(['postgres', 'nats', 'mosquitto', 'sandbox']),

    async prepare(wanted) {
      const paid = await inLanes(wanted, CUSTOMERS, async (board) => {
        const purchase = { machineCode: codes.get(board.imei), ...offer };
        const { orderNo, payParams } = await customers[placed++ % CUSTOMERS].order(purchase);
        const { transactionId } = await sandbox.pay(payParams.package, 0);
        return { orderNo, board, transactionId };
      });
      // Last, since a board's time to pay out runs from the time in the notification.
      return paid.map((sale) => ({
        ...sale,
        notification: seal(sale.orderNo, sale.transactionId),
      }));
    },

    async finish(orderNos) {
      const isIdle = async () => (await database.query(`${UNFINISHED} LIMIT 1`)).rowCount === 0;
      await until('confirmations and delivery reports', isIdle, { everyMs: 250 });
      const { rows } = await database.query(
        `SELECT (SELECT count(*) FROM scanvend_payment.timeline_step
                 WHERE order_no = ANY($1) AND name = 'payment_received'
                   AND detail LIKE '%notification')::integer AS "were paid by notification",
                (SELECT count(*) FROM scanvend_payment.shipment
                 WHERE order_no = ANY($1) AND state = 'reported')::integer AS "were reported to WeChat"`,
        [orderNos],
      );
      for (const [what, count] of Object.entries(rows[0])) {
        if (count !== orderNos.length)
          throw new Error(`${count} of ${orderNos.length} orders ${what}`);
      }
    },
  };
}

async function connectBoards({ broker, bus }: Platform, machines: readonly Machine[]) {
  const boards: Board[] = [];
  defer(() => Promise.all(boards.map((board) => board.close())));
  await inLanes(machines, 32, async ({ imei, secret }) => {
    boards.push(new Board({ url: broker.url, imei, username: imei, secret, topicRoot: 'dev' }));
    const device = { tenantId: TENANT.id, deviceId: imei };
    const isReady = async () =>
      !(await bus.demand(CoinFulfilment.checkDevice, device)).unavailableReason;
    await until(`board ${imei} to be ready`, isReady);
  });
  return boards;
}
