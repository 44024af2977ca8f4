import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { connect, credsAuthenticator, type JetStreamManager } from 'nats';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { acceptsConnections, LOOPBACK } from '../../cli/src/processes/ports.js';
import type { Supervisor } from '../../cli/src/processes/supervisor.js';
import {
  authorisation,
  type HubAccounts,
  signHubAccounts,
} from '../../cli/src/servers/nats-accounts.js';
import { type NatsHub, startNatsHub } from '../../cli/src/servers/nats.js';
import { writePrivateFile } from '../../cli/src/servers/private-files.js';
import { findProgram } from '../../cli/src/system/programs.js';

export interface NatsNode {
  readonly name: string;
  readonly port: number;
  readonly routePort: number;
  readonly websocketPort: number;
}

export type NatsCluster = Awaited<ReturnType<typeof startNatsCluster>>;

/** Three JetStream nodes, each a child of the supervisor under its server name. */
export async function startNatsCluster(supervisor: Supervisor, dir: string) {
  // The local stack's hub is started only to make the keys, the credentials and the certificate.
  const ports = { port: await freePort(), websocketPort: await freePort() };
  const single = await startNatsHub(supervisor, { dir, ...ports });
  await supervisor.stopChild('nats');
  const accounts = await signHubAccounts(join(dir, 'keys'));

  const nodes: NatsNode[] = [];
  for (const name of ['nats-1', 'nats-2', 'nats-3']) {
    const [port, routePort, websocketPort] = [await freePort(), await freePort(), await freePort()];
    nodes.push({ name, port, routePort, websocketPort });
  }
  for (const node of nodes) {
    await writePrivateFile(join(dir, `${node.name}.conf`), configuration(node, nodes, accounts));
    await supervisor.start({
      name: node.name,
      command: findProgram('nats-server'),
      args: ['--config', `${node.name}.conf`],
      cwd: dir,
      ready: () => acceptsConnections(node.port),
    });
  }

  const hub: NatsHub = { ...single, url: nodes.map(urlOf).join(',') };
  const authenticator = credsAuthenticator(await readFile(hub.credsFile));

  /** Asks again while there is an election. */
  const manage = <T>(work: (manager: JetStreamManager) => Promise<T>): Promise<T> =>
    eventually(
      async () => {
        const nats = await connect({ servers: nodes.map(urlOf), authenticator, reconnect: false });
        try {
          return await work(await nats.jetstreamManager({ timeout: 1_000 }));
        } finally {
          await nats.close();
        }
      },
      { timeoutMs: 60_000 },
    );
  await manage((manager) => manager.streams.names().next());

  return {
    hub,
    nodes,
    manage,

    /** The stream's leader, once it and every consumer have two followers that are up to date. */
    untilReplicated: () =>
      manage(async ({ streams, consumers }) => {
        const stream = await streams.info('EVENTS');
        const all = await consumers.list('EVENTS').next();
        expect(all).toHaveLength(stream.state.consumer_count);
        for (const { cluster } of [stream, ...all]) {
          expect(cluster?.replicas).toMatchObject([{ current: true }, { current: true }]);
        }
        return nodes.find(({ name }) => name === stream.cluster?.leader)!;
      }),
  };
}

export function urlOf({ port }: NatsNode): string {
  return `nats://${LOOPBACK}:${port}`;
}

function configuration(node: NatsNode, nodes: NatsNode[], accounts: HubAccounts): string {
  const routes = nodes.map(({ routePort }) => `"nats://${LOOPBACK}:${routePort}"`);
  return `
server_name: ${node.name}
listen: "${LOOPBACK}:${node.port}"
jetstream { store_dir: "${node.name}/store" }
cluster { name: hub, listen: "${LOOPBACK}:${node.routePort}", routes: [${routes.join(', ')}] }
websocket {
  listen: "${LOOPBACK}:${node.websocketPort}"
  tls { cert_file: "certificate.pem", key_file: "key.pem" }
}
leafnodes { host: "${LOOPBACK}", port: -1, no_advertise: true }
resolver { type: full, dir: "${node.name}/accounts" }
${authorisation(accounts)}`;
}
