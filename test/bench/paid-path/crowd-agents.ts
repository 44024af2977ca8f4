import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { TENANT } from '#built/cli/src/demo/demo-data.js';
import { acceptsConnections, reservePort } from '#built/cli/src/processes/ports.js';
import { httpUrl } from '#built/cli/src/stack/ports.js';
import { findProgram } from '#built/cli/src/system/programs.js';
import { PrintAgent } from '#built/libs/contracts/src/index.js';
import { VERSION } from '#built/services/edge-agent/src/version.js';
import { enrolAgent } from '#test/enrolment';
import { fromJson, toBinary } from '@bufbuild/protobuf';
import { connect } from 'nats';
import { inLanes } from '#test/in-lanes';
import { defer } from './lifetime.js';
import type { Platform } from './platform.js';

const QUEUE = 'front';
const LEAVES = 'leaves';
const CALL_TIMEOUT_MS = 5_000;
const RETRY_MS = 1_000;
const IDLE_SECONDS = 25;

/** One opening of a link of docs/agent-protocol.md. Each function throws if the link is broken. */
interface Link {
  call(method: string, fields: object): Promise<unknown>;
  idle(): Promise<unknown>;
  close(): unknown;
}

/**
 * Enrols agents with a printer each, and keeps them connected: half through leaf nodes and half
 * through the gateway. Returns a function that breaks all their links.
 */
export async function connectAgents(platform: Platform, count: number) {
  const numbers = Array.from({ length: count }, (_, n) => n);
  const agents = await inLanes(numbers, 4, async (n) => {
    const agent = await enrolAgent(platform.bus, TENANT.id, `store-${n}`);
    await agent.bind(QUEUE);
    return agent;
  });
  const [byLeaf, byGateway] = [agents.slice(0, count >> 1), agents.slice(count >> 1)];
  const leafPort = await startLeaves(platform, byLeaf);

  const stopping = new AbortController();
  const links = new Set<Link>();
  const gatewayUrl = httpUrl(platform.ports.gateway);
  for (const { agentId } of byLeaf) {
    void work('LEAF', () => openLeaf(leafPort, agentId), links, stopping.signal);
  }
  for (const { identity } of byGateway) {
    void work('HTTPS', async () => openHttp(gatewayUrl, identity.token), links, stopping.signal);
  }
  const closeLinks = () => Promise.all([...links].map((link) => link.close()));
  defer(() => (stopping.abort(), closeLinks()));

  return async () => {
    await Promise.all([platform.supervisor.stopChild(LEAVES, 'SIGKILL'), closeLinks()]);
    await platform.supervisor.restartChild(LEAVES);
  };
}

/** What an agent with an idle printer says. */
async function work(kind: string, open: () => Promise<Link>, links: Set<Link>, stop: AbortSignal) {
  const processId = randomUUID();
  const status = {
    queueName: QUEUE,
    condition: 'PRINTER_CONDITION_READY',
    driver: 'PRINTER_DRIVER_IPP',
  };
  const heartbeat = { queues: [status], version: VERSION, processId, link: `AGENT_LINK_${kind}` };
  while (!stop.aborted) {
    let link: Link | undefined;
    try {
      links.add((link = await open()));
      await link.call('Probe', {});
      while (!stop.aborted) {
        await link.call('SendHeartbeat', heartbeat);
        await link.call('LeaseJob', { queueName: QUEUE, processId });
        await link.idle();
      }
    } catch {
      // It tries again, and the platform's own records say whether it got through.
    }
    links.delete(link!);
    await link?.close();
    await sleep(RETRY_MS);
  }
}

/** One server with an account for each agent makes the same links to the hub as one server each. */
async function startLeaves(
  { home, hub, supervisor }: Platform,
  agents: { agentId: string; credentials: string }[],
) {
  const port = await reservePort();
  const remotes = agents.map(({ agentId, credentials }) => {
    const file = join(home, `${agentId}.creds`);
    writeFileSync(file, credentials, { mode: 0o600 });
    return {
      url: hub.websocketUrl,
      account: agentId,
      credentials: file,
      tls: { ca_file: hub.caFile },
    };
  });
  const accounts = Object.fromEntries(
    agents.map(({ agentId: id }) => [id, { users: [{ user: id, password: id }] }]),
  );
  const config = {
    server_name: LEAVES,
    listen: `127.0.0.1:${port}`,
    accounts,
    leafnodes: { remotes },
  };
  const file = join(home, 'leaves.conf');
  writeFileSync(file, JSON.stringify(config, undefined, 2));
  await supervisor.start({
    name: LEAVES,
    command: findProgram('nats-server'),
    args: ['--config', file],
    ready: () => acceptsConnections(port),
  });
  return port;
}

async function openLeaf(port: number, id: string): Promise<Link> {
  const nats = await connect({
    servers: `127.0.0.1:${port}`,
    user: id,
    pass: id,
    reconnect: false,
  });
  nats.subscribe('down.print.job_waiting');
  return {
    call(method, fields) {
      const { subject, request: schema } = PrintAgent[method[0].toLowerCase() + method.slice(1)];
      return nats.request(subject, toBinary(schema, fromJson(schema, fields)), {
        timeout: CALL_TIMEOUT_MS,
      });
    },
    idle: () => Promise.race([nats.closed(), sleep(IDLE_SECONDS * 1_000)]),
    close: () => nats.close(),
  };
}

function openHttp(gatewayUrl: string, token: string): Link {
  const agent = new Agent({ keepAlive: true });
  const closed = new AbortController();
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const post = (route: string, body: object) =>
    new Promise((resolve, reject) => {
      const options = { method: 'POST', headers, agent, signal: closed.signal };
      request(`${gatewayUrl}/v1/agent/${route}`, options, (response) => {
        if (response.statusCode === 200) resolve(json(response));
        else reject(new Error(`${route} was answered with ${response.statusCode}`));
      })
        .on('error', reject)
        .end(JSON.stringify(body));
    });
  return {
    call: (method, fields) => post(`calls/${method}`, fields),
    idle: () => post('wait', { queueName: QUEUE, waitSeconds: IDLE_SECONDS }),
    close: () => (closed.abort(), agent.destroy()),
  };
}
