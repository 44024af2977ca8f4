import { AgentLink, Enrolment, Payments, PrintAgent } from '#libs/contracts';
import { Identity } from '#test/enrolment';
import { openOffice } from '../../services/admin/test/office.js';
import { catalog } from '../../services/catalog/src/index.js';
import { front, startDispatch } from '../../services/print-dispatch/test/fixtures.js';

export type PrintOffice = Awaited<ReturnType<typeof openPrintOffice>>;

/** The staff API on the real catalog and print-dispatch. Each tenant has one app, named after it. */
export async function openPrintOffice() {
  const office = await openOffice();
  const { bed, platform } = office;
  const catalogService = await bed.start(catalog);
  // A revoked agent's job goes to review only when its grant has run out.
  const dispatch = await startDispatch(bed, { PRINT_GRANT_MS: '100' });
  await bed.answer(Payments.listMerchants, ({ tenantId }) => ({
    merchants: [
      { tenantId, mchId: '1', merchantSerial: 'A', appIds: [`wx-${tenantId}`], wechatKeys: [] },
    ],
  }));
  for (const id of ['north', 'south']) await platform.put(`tenants/${id}`, { name: id });

  let count = 0;
  const newId = (kind: string) => `${kind}-${String((count += 1)).padStart(3, '0')}`;

  /** Spends a code as the store's computer would, and plays that agent. */
  async function enrol(code: string) {
    const identity = new Identity();
    await bed.bus.demand(Enrolment.enrolAgent, { code, ...identity.publicKeys });
    const { accountKey } = await bed.bus.demand(Enrolment.identifyAgent, { token: identity.token });
    const call = (contract, request: object) =>
      bed.bus.call({ ...contract, subject: `store.${accountKey}.${contract.subject}` }, request);
    const sender = { version: '1.2.3', processId: 'first', link: AgentLink.LEAF };
    return {
      call,
      beat: (queues = [front()]) =>
        call(PrintAgent.sendHeartbeat, { ...sender, queues, openAttemptIds: [] }),
      lease: (queueName: string) => call(PrintAgent.leaseJob, { queueName, processId: 'first' }),
    };
  }

  /** A new store, set up by its tenant's owner through the staff API alone. */
  async function openStore(tenantId: 'north' | 'south' = 'north') {
    const [staff, storeId] = [office[tenantId], newId('store')];
    await staff.put(`stores/${storeId}`, { tenantId, name: '一号店' });

    async function invite() {
      const id = newId('agent');
      const { code } = (await staff.put(`agents/${id}`, { storeId, name: '前台电脑' })).body;
      return { id, code, path: `agents/${id}` };
    }

    function draft(agentId: string, queueName = 'front') {
      const id = newId('printer');
      const place = { storeId, appId: `wx-${tenantId}`, agentId, queueName };
      return {
        id,
        body: { ...place, kind: 'printer', name: '前台打印机', sidePriceFen: 20 },
        machinePath: `machines/${id}`,
        path: `printers/${id}`,
        read: async () => (await staff.get(`printers/${id}`)).body,
      };
    }

    return {
      storeId,
      invite,
      draft,
      async addAgent() {
        const agent = await invite();
        return { ...agent, ...(await enrol(agent.code)) };
      },
      async install(agentId: string, queueName?: string) {
        const printer = draft(agentId, queueName);
        const reply = await staff.put(printer.machinePath, printer.body);
        expect(reply.status).toBe(200);
        return { ...printer, code: reply.body.code };
      },
    };
  }

  async function readyPrinter() {
    const store = await openStore();
    const agent = await store.addAgent();
    await agent.beat();
    return { store, agent, printer: await store.install(agent.id) };
  }

  return { ...office, readyPrinter, catalogService, dispatch, enrol, openStore };
}
