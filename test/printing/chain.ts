import { randomUUID } from 'node:crypto';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  Catalog,
  Documents,
  MachineKind,
  Payments,
  PaymentSucceeded,
  PrintRequested,
  RefundRequested,
  toTimestamp,
} from '#libs/contracts';
import { type Environment, sha256Hex } from '#libs/runtime';
import { enrolAgent } from '#test/enrolment';
import { eventually } from '#test/eventually';
import { makePdf } from '#test/pdf';
import { freePort } from '#test/ports';
import type { TestPrinter } from '#test/printer';
import { tempDir } from '#test/temp';
import { Customer } from '../../cli/src/demo/customer.js';
import { admin } from '../../services/admin/src/index.js';
import { hire } from '../../services/admin/test/office.js';
import { catalog } from '../../services/catalog/src/index.js';
import { document } from '../../services/document/src/index.js';
import { order } from '../../services/order/src/index.js';
import { POLICY } from '../../services/print-dispatch/test/fixtures.js';
import { settlement } from '../../services/settlement/src/index.js';
import { layLine } from './line.js';
import { startPlatform, TENANT_ID } from './platform.js';
import { openStore } from './store.js';

const APP_ID = 'wx1';
export const PATIENT = { timeoutMs: 45_000, intervalMs: 100 };

export type Chain = Awaited<ReturnType<typeof openChain>>;
type Store = Awaited<ReturnType<typeof openStore>>;
export type Sale = Awaited<ReturnType<Chain['place']>>;

/** The hash of every file that the printer has taken, oldest first. */
export function takenBy(printer: TestPrinter): string[] {
  return printer.printed().map(sha256Hex);
}

/** The settings with which a copy of the store's folder runs on another computer. */
export async function copyOf({ environment }: Store) {
  const AGENT_DIR = tempDir('copy');
  cpSync(environment.AGENT_DIR, AGENT_DIR, { recursive: true });
  const NATS_URL = `nats://127.0.0.1:${await freePort()}`;
  return { AGENT_DIR, AGENT_CREDS_FILE: join(AGENT_DIR, 'agent.creds'), NATS_URL };
}

/**
 * A tenant's print shops, with every service that a print passes through, reached by the customer
 * and staff APIs. The test plays `payment`. A side costs 20 fen.
 */
export async function openChain(settings: Environment = {}) {
  const platform = await startPlatform(settings);
  const { bed, gatewayUrl } = platform;
  await bed.silence(Documents.signDownload);
  const PORT = String(await freePort());
  const fileLine = await layLine(`http://127.0.0.1:${PORT}`);
  await bed.start(document, { PORT, PUBLIC_URL: fileLine.url, FILES_DIR: tempDir('files') });
  for (const service of [catalog, order, settlement]) await bed.start(service);
  const office = await bed.start(admin, { PORT: '0', RATE_LIMIT_PER_MINUTE: '100000' });
  const owner = await hire(bed, office, 'owner', TENANT_ID);
  await bed.bus.demand(Catalog.createTenant, { id: TENANT_ID, name: 'Tenant' });

  const signed = { timeStamp: '1', nonceStr: 'n', package: 'p', signType: 'RSA', paySign: 's' };
  await bed.answer(Payments.prepay, () => ({ payParams: { appId: APP_ID, ...signed } }));
  await bed.answer(Payments.identifyCustomer, ({ code }) => ({
    customer: { appId: APP_ID, openId: code.replace('user:', '') },
  }));

  /** A store whose printers are on sale. Its agent is not yet running. */
  async function open(queueNames?: string[]) {
    const store = await openStore(platform, queueNames);
    const { storeId } = store;
    await bed.bus.demand(Catalog.createStore, { id: storeId, tenantId: TENANT_ID, name: 'Store' });
    const printers = [];
    for (const printer of store.printers) {
      const { id, queueName: name } = printer;
      const terms = { kind: MachineKind.PRINTER, offers: [], sidePriceFen: 20, appId: APP_ID };
      const machine = { id, name, storeId, deviceId: id, ...terms };
      printers.push({ ...printer, ...(await bed.bus.demand(Catalog.createMachine, machine)) });
    }
    return { ...store, printers, printer: printers[0] };
  }

  /** An unpaid order of a new customer, for a file that is like no other. */
  async function place({ code }: { code: string }, pages = 3) {
    const name = randomUUID();
    const content = new Blob([await makePdf({ pages, label: name })]);
    // The services share this process, and on a busy machine any call may be told to try again.
    const customer = await eventually(() => Customer.logIn(gatewayUrl, name), PATIENT);
    const { id } = await eventually(() => customer.upload({ name: 'file.pdf', content }), PATIENT);
    const { orderNo, amountFen } = await eventually(() => customer.orderPrint(code, id), PATIENT);
    const path = `/v1/orders/${orderNo}`;

    const expectStaffView = (expected: object) =>
      eventually(async () => {
        const { body } = await owner.get(`orders/${orderNo}`);
        expect(body).toMatchObject(expected);
        return body;
      }, PATIENT);
    const expectStep = (step: string) =>
      expectStaffView({ timeline: expect.arrayContaining([expect.objectContaining({ step })]) });

    return {
      orderNo,
      expectStaffView,
      expectStep,
      get: (part: string) => customer.api.get(`${path}/${part}`),
      post: (part: string, body = {}) => customer.api.post(`${path}/${part}`, body),
      /** The hash of the file that a round was to print. */
      file: (round = 1) => bed.events(PrintRequested, { orderNo, round })[0].sha256,

      async pay() {
        const payment = { orderNo, tenantId: TENANT_ID, transactionId: `tx${orderNo}`, amountFen };
        await bed.send(PaymentSucceeded, { ...payment, paidAt: toTimestamp(new Date()) });
      },
      /** Waits until the customer sees this. */
      expect: (expected: object) =>
        eventually(
          async () => expect(await customer.api.get(path)).toMatchObject(expected),
          PATIENT,
        ),
      expectAlert: (kind: string) =>
        eventually(async () => {
          const { body } = await owner.get('alerts?state=open&limit=200');
          expect(body.items).toContainEqual(expect.objectContaining({ orderNo, kind }));
        }),
      /** Waits until the order has ended with this many sides earned, and the rest refunded. */
      async expectEnd(delivered: number) {
        const fulfilment = { 0: 'failed', [pages]: 'delivered' }[delivered] ?? 'partial';
        const earnings = delivered > 0 ? [{ amountFen: delivered * 20 }] : [];
        const view = await expectStaffView({ fulfilment, delivered, earnings });
        const refunds = delivered < pages ? [{ amountFen: (pages - delivered) * 20 }] : [];
        await eventually(() =>
          expect(bed.events(RefundRequested, { orderNo })).toMatchObject(refunds),
        );
        return view;
      },
    };
  }

  return {
    platform,
    owner,
    /** Between the stores and the file store. */
    fileLine,
    open,
    place,
    async buy(printer: { code: string }, pages?: number) {
      const sale = await place(printer, pages);
      await sale.pay();
      return sale;
    },
    /** Another agent of the store, set up for the same printers and bound to none. */
    async secondComputer(store: Store) {
      const { agentId, credentials } = await enrolAgent(bed.bus, TENANT_ID, store.storeId);
      const settings = await copyOf(store);
      writeFileSync(settings.AGENT_CREDS_FILE, credentials);
      return { agentId, settings };
    },
    async setPolicy(changes: Partial<typeof POLICY> = {}) {
      const path = `tenants/${TENANT_ID}/print-policy`;
      expect((await owner.put(path, { ...POLICY, ...changes })).status).toBe(200);
    },
    async close() {
      fileLine.close();
      await platform.close();
    },
  };
}
