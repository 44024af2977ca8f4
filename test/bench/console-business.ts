import { randomBytes } from 'node:crypto';
import { Payments, recordsOf, StaffRole } from '#libs/contracts';
import { startBroker } from '#test/mosquitto';
import { TestBed } from '#test/service';
import { admin } from '../../services/admin/src/index.js';
import { hire, hireAs } from '../../services/admin/test/office.js';
import { catalog } from '../../services/catalog/src/index.js';
import { deviceCommand } from '../../services/device-command/src/index.js';
import { mqttBridge } from '../../services/mqtt-bridge/src/index.js';
import { order } from '../../services/order/src/index.js';
import { startDispatch } from '../../services/print-dispatch/test/fixtures.js';
import { settlement } from '../../services/settlement/src/index.js';
import { StaffClient } from '../console/staff-client.js';

export const TENANT = 'bench';
const APP = 'wxbench';
const STORES = 40;
const PRINTERS_PER_STORE = 3;
const ARCADES_PER_STORE = 15;

export interface Installed {
  readonly id: string;
  readonly kind: 'arcade' | 'printer';
  readonly name: string;
  readonly code: string;
  readonly device: string;
  readonly store: string;
  readonly shares: object[];
}

export type Business = Awaited<ReturnType<typeof openBusiness>>;

/** The services that the console reads, in this process. Payment and document are played. */
export async function openBusiness() {
  const bed = await TestBed.create();
  const broker = await startBroker();
  const BRIDGE_KEY = randomBytes(32).toString('hex');
  await bed.start(mqttBridge, {
    BRIDGE_KEY,
    MQTT_URL: broker.url,
    MQTT_USERNAME: broker.bridgeUsername,
    MQTT_PASSWORD: broker.bridgePassword,
  });
  await bed.start(catalog);
  const services = {
    commands: await bed.start(deviceCommand, { BRIDGE_KEY }),
    dispatch: await startDispatch(bed),
    order: await bed.start(order),
    settlement: await bed.start(settlement),
    admin: await bed.start(admin, { PORT: '0', RATE_LIMIT_PER_MINUTE: '100000' }),
  };
  for (const name of ['payment', 'document'] as const) {
    await bed.answer(recordsOf(name).listSteps, () => ({ steps: [] }));
  }
  await bed.answer(Payments.listMerchants, () => ({
    merchants: [
      { tenantId: TENANT, mchId: '1', merchantSerial: 'A', appIds: [APP], wechatKeys: [] },
    ],
  }));

  const { url } = services.admin;
  const machines = await install(
    new StaffClient(url, (await hire(bed, services.admin, 'platform')).token),
  );
  const account = async (id: string, role: StaffRole, reach = {}) => {
    const { token } = await hireAs(bed, services.admin, id, role, { tenantId: TENANT, ...reach });
    return new StaffClient(url, token);
  };
  return {
    url,
    services,
    machines,
    staff: {
      tenant_owner: await account('owner', StaffRole.TENANT_OWNER),
      store_clerk: await account('clerk', StaffRole.STORE_CLERK, {
        stores: { ids: ['store-0', 'store-1'] },
      }),
      reseller: await account('reseller', StaffRole.RESELLER, { resellerId: 'city-0' }),
    },
    async close() {
      await bed.close();
      await broker.stop();
    },
  };
}

/** Two cities, each with four districts of five stores. */
async function install(api: StaffClient): Promise<Installed[]> {
  const tenantId = TENANT;
  const put = (path: string, body: object) => api.put<{ code: string }>(`/${path}`, body);
  await put(`tenants/${tenantId}`, { name: tenantId });
  const machines: Installed[] = [];

  for (let number = 0; number < STORES; number++) {
    const [store, district, city] = [
      `store-${number}`,
      `district-${Math.floor(number / 5)}`,
      `city-${Math.floor(number / 20)}`,
    ];
    const plan = [
      { resellerId: district, bps: 3_000 },
      { resellerId: city, bps: 1_000 },
    ];
    const shares = plan.map((share) => ({ ...share, resellerName: share.resellerId }));
    await put(`resellers/${city}`, { tenantId, name: city });
    await put(`resellers/${district}`, { tenantId, name: district, parentId: city });
    await put(`share-plans/${district}`, { tenantId, shares: plan });
    await put(`stores/${store}`, { tenantId, name: store, sharePlanId: district });
    await put(`agents/${store}`, { storeId: store, name: store });

    for (let slot = 0; slot < PRINTERS_PER_STORE + ARCADES_PER_STORE; slot++) {
      const id = `machine-${number}-${slot}`;
      const kind = slot < PRINTERS_PER_STORE ? 'printer' : 'arcade';
      const device = kind === 'printer' ? id : String(860_000_000_000_000 + number * 100 + slot);
      const own =
        kind === 'printer'
          ? { agentId: store, queueName: id, sidePriceFen: 100 }
          : { imei: device, offers: [{ id: 'ten', coins: 10, priceFen: 1_000 }] };
      const name = `第 ${slot + 1} 号机`;
      const { code } = await put(`machines/${id}`, {
        storeId: store,
        appId: APP,
        kind,
        name,
        ...own,
      });
      machines.push({ id, kind, name, code, device, store, shares });
    }
  }
  return machines;
}
