import { join } from 'node:path';
import { CENTRAL_SERVICES, type CentralService, STATEFUL_SERVICES } from '#libs/contracts';
import { LOOPBACK, reservePort } from '../processes/ports.js';
import type { OwnWeChat } from './own-wechat.js';
import { httpUrl, type Ports } from './ports.js';
import { keepKey } from './secrets.js';
import type { LocalServers } from './start-servers.js';

export type Environments = Record<CentralService, Record<string, string>>;

/** The settings that tie the services to this stack. Any other comes from the user's shell. */
export async function environmentsOf(
  { home, wechat, convertSandbox }: { home: string; wechat?: OwnWeChat; convertSandbox: string },
  ports: Ports,
  { postgres, hub, broker }: LocalServers,
): Promise<Environments> {
  const common = { NODE_ENV: 'development', NATS_URL: hub.url, HOST: LOOPBACK };
  const serving = (port: number): Record<string, string> => ({
    ...common,
    PORT: String(port),
    PUBLIC_URL: httpUrl(port),
  });

  const environments: Environments = {
    gateway: { ...serving(ports.gateway), SESSION_KEY: await keepKey(home, 'sessions') },
    admin: {
      ...serving(ports.admin),
      STICKER_BASE_URL: httpUrl(ports.showroom),
      WECOM_API_URL: httpUrl(ports.sandbox),
    },
    catalog: { ...common },
    order: { ...common },
    settlement: { ...common },
    'device-command': { ...common },
    payment: {
      ...serving(ports.payment),
      WECHAT_PAY_URL: wechat?.payUrl ?? httpUrl(ports.sandbox),
      WECHAT_API_URL: wechat?.apiUrl ?? httpUrl(ports.sandbox),
      PUBLIC_URL: wechat?.notifyUrl ?? httpUrl(ports.payment),
    },
    document: {
      ...serving(ports.document),
      FILES_DIR: join(home, 'files'),
      SCRATCH_DIR: join(home, 'scratch'),
      CONVERT_SANDBOX: convertSandbox,
    },
    'print-dispatch': {
      ...common,
      NATS_SYSTEM_CREDS_FILE: hub.systemCredsFile,
      NATS_OPERATOR_SIGNING_SEED: hub.operatorSigningSeed,
      NATS_CENTRE_ACCOUNT: hub.centreAccountKey,
      GATEWAY_PUBLIC_URL: httpUrl(ports.gateway),
      HUB_PUBLIC_URL: hub.websocketUrl,
      HUB_CA_FILE: hub.caFile,
    },
    'mqtt-bridge': {
      ...common,
      MQTT_URL: broker.url,
      MQTT_USERNAME: broker.bridgeUsername,
      MQTT_PASSWORD: broker.bridgePassword,
    },
  };

  for (const service of ['device-command', 'mqtt-bridge'] as const) {
    environments[service].BRIDGE_KEY = await keepKey(home, 'bridge');
  }
  for (const service of CENTRAL_SERVICES) {
    environments[service].NATS_CREDS_FILE = await hub.credsFileOf(service);
    if (!environments[service].PORT) environments[service].PORT = String(await reservePort());
  }
  for (const service of STATEFUL_SERVICES) {
    environments[service].DATABASE_URL = await postgres.provisionService(service);
    environments[service].SECRETS_KEY = await keepKey(home, service);
  }
  return environments;
}
