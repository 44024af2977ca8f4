import { join } from 'node:path';
import { connect } from 'nats';
import { authenticatorOf } from '#libs/nkeys';
import { LOOPBACK } from '../processes/ports.js';
import type { Supervisor } from '../processes/supervisor.js';
import { findProgram } from '../system/programs.js';
import { authorisation, signHubAccounts } from './nats-accounts.js';
import type { HubAccounts, HubUser } from './nats-accounts.js';
import { keepLoopbackCertificate } from './certificate.js';
import { makePrivateDir, writePrivateFile } from './private-files.js';

const STORE_DIR = 'store';
const ACCOUNTS_DIR = 'accounts';

export interface NatsHubOptions {
  dir: string;
  port: number;
  websocketPort: number;
}

export interface NatsHub {
  url: string;
  /** Where the stores' leaf nodes dial in. */
  websocketUrl: string;
  /** The certificate that they must trust there. */
  caFile: string;
  /** A user of the CENTRE account, who may do anything there. */
  credsFile: string;
  /** Signs a user of that account, with the permissions that it has in production. */
  credsFileOf: (user: HubUser) => Promise<string>;
  /** A user of the SYS account, for pushing the stores' accounts to the hub. */
  systemCredsFile: string;
  /** Signs the stores' accounts. */
  operatorSigningSeed: string;
  centreAccountKey: string;
  /** JetStream's data. Accounts are kept apart from it. */
  storeDir: string;
  /** The stores' accounts, which `print-dispatch` restores if they are lost. */
  accountsDir: string;
}

export async function startNatsHub(
  supervisor: Supervisor,
  options: NatsHubOptions,
): Promise<NatsHub> {
  const dir = await makePrivateDir(options.dir);
  const accounts = await signHubAccounts(join(dir, 'keys'));
  const hub: NatsHub = {
    url: `nats://${LOOPBACK}:${options.port}`,
    websocketUrl: `wss://${LOOPBACK}:${options.websocketPort}`,
    caFile: await keepLoopbackCertificate(dir),
    credsFile: join(dir, 'centre.creds'),
    async credsFileOf(user) {
      const file = join(dir, `${user}.creds`);
      await writePrivateFile(file, await accounts.credsOf(user));
      return file;
    },
    systemCredsFile: join(dir, 'system.creds'),
    operatorSigningSeed: accounts.operatorSigningSeed,
    centreAccountKey: accounts.centre.publicKey,
    storeDir: join(dir, STORE_DIR),
    accountsDir: join(dir, ACCOUNTS_DIR),
  };
  await writePrivateFile(hub.credsFile, accounts.centre.creds);
  await writePrivateFile(hub.systemCredsFile, accounts.system.creds);
  await writePrivateFile(join(dir, 'hub.conf'), configuration(options, accounts));

  await supervisor.start({
    name: 'nats',
    command: findProgram('nats-server'),
    args: ['--config', 'hub.conf'],
    cwd: dir,
    ready: () => askJetStream(hub.url, accounts.centre.creds),
  });
  return hub;
}

// Paths are relative to the server's working folder, so the folder's name needs no quoting.
function configuration({ port, websocketPort }: NatsHubOptions, accounts: HubAccounts): string {
  return `# Written at every start.
server_name: hub
listen: "${LOOPBACK}:${port}"
ping_interval: "20s"
jetstream { store_dir: "${STORE_DIR}" }
websocket {
  listen: "${LOOPBACK}:${websocketPort}"
  tls { cert_file: "certificate.pem", key_file: "key.pem" }
}

# Leaves are refused on the WebSocket port unless this listener exists. -1 is any free port.
leafnodes { host: "${LOOPBACK}", port: -1, no_advertise: true }

resolver { type: full, dir: "${ACCOUNTS_DIR}" }
${authorisation(accounts)}`;
}

async function askJetStream(url: string, creds: Uint8Array): Promise<void> {
  const connection = await connect({
    servers: url,
    authenticator: authenticatorOf(creds),
    reconnect: false,
  });
  try {
    await connection.jetstreamManager();
  } finally {
    await connection.close();
  }
}
