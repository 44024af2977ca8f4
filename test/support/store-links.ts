import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fromJson, toJson, create } from '@bufbuild/protobuf';
import { PrintAgent, Refusal } from '#libs/contracts';
import { connectBus } from '#libs/messaging';
import { createLog } from '#libs/runtime';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { findProgram } from '../../cli/src/system/programs.js';
import { gateway } from '../../services/gateway/src/index.js';
import { eventually } from './eventually.js';
import type { TestHub } from './nats.js';
import { freePort } from './ports.js';
import type { TestBed } from './service.js';
import { tempDir } from './temp.js';

// A store's two ways to the centre, without the agent that would use them.

/** A real leaf node. It resolves once the centre has answered through it. */
export async function startLeaf(hub: TestHub, credentials: string) {
  const dir = tempDir('leaf');
  const listen = `127.0.0.1:${await freePort()}`;
  const remote = { url: hub.websocketUrl, credentials: 'leaf.creds', tls: { ca_file: hub.caFile } };
  await writeFile(join(dir, 'leaf.creds'), credentials);
  await writeFile(
    join(dir, 'leaf.conf'),
    JSON.stringify({ listen, leafnodes: { remotes: [remote] } }, undefined, 2),
  );
  const supervisor = await Supervisor.open(dir);
  const command = findProgram('nats-server');
  await supervisor.start({ name: 'leaf', command, args: ['--config', 'leaf.conf'], cwd: dir });

  const options = { name: 'store', url: `nats://${listen}` };
  const { bus, close } = await connectBus(options, createLog('store', 'silent'));
  const leaf = {
    call: bus.call.bind(bus),
    probe: () => bus.demand(PrintAgent.probe, {}, { timeoutMs: 2_000 }),
    readLog: () => readFile(supervisor.logFile('leaf'), 'utf8'),
    async stop() {
      await close();
      await supervisor.stop();
    },
  };
  await eventually(leaf.probe);
  return leaf;
}

/** A real gateway. It returns the HTTPS link of the agent with a given token. */
export async function startGateway(bed: TestBed) {
  const { url } = await bed.start(gateway, { PORT: '0', SESSION_KEY: 'a1'.repeat(32) });
  return (token: string) => {
    const post = (path: string, body: unknown) =>
      fetch(`${url}/v1/agent/${path}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
        body: JSON.stringify(body),
      });
    return {
      post,
      async call(contract, request) {
        const body = toJson(contract.request, create(contract.request, request));
        const reply = await post(`calls/${contract.subject.split('.').at(-1)}`, body);
        const { response, refusal } = await reply.json();
        if (refusal) return new Refusal(refusal.kind, refusal.code, refusal.message);
        return fromJson(contract.response, response);
      },
    };
  };
}
