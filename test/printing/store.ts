import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '#libs/runtime';
import { built } from '#test/built';
import { enrolAgent } from '#test/enrolment';
import { freePort } from '#test/ports';
import { startTestPrinter } from '#test/printer';
import { tempDir } from '#test/temp';
import { edgeAgent } from '../../services/edge-agent/src/index.js';
import { layLine } from './line.js';
import { type Platform, TENANT_ID } from './platform.js';
import { tapPrinter } from './printer-tap.js';

const AGENT_MAIN = built(join(import.meta.dirname, '../../services/edge-agent/src/main.ts'));

/** For several printers at once, whose polls would otherwise keep the test's one thread busy. */
export const UNHURRIED = {
  PRINTER_POLL_MS: '500',
  LEASE_POLL_MS: '2000',
  PROGRESS_REPORT_MS: '5000',
};

const cleanUps: (() => unknown)[] = [];

/** A store may serve one test or a whole file, so its spec says when it closes. */
export async function closeStores(): Promise<void> {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
}

/** An enrolled store with a real printer on each queue. Its agent is not yet running. */
export async function openStore({ bed, gatewayUrl }: Platform, queueNames = ['前台']) {
  const enrolled = await enrolAgent(bed.bus, TENANT_ID, randomUUID());
  const dir = join(tempDir('store'), `门店 "$A"`);
  mkdirSync(dir);
  writeFileSync(join(dir, 'agent.creds'), enrolled.credentials);

  const printers = await Promise.all(
    queueNames.map(async (queueName) => {
      const printer = await startTestPrinter();
      const tap = await tapPrinter(printer.uri);
      cleanUps.push(printer.stop, tap.close);
      const id = await enrolled.bind(queueName);
      return { ...printer, id, queueName, tap };
    }),
  );

  const lines = { wss: await layLine(bed.hub.websocketUrl), https: await layLine(gatewayUrl) };
  cleanUps.push(lines.wss.close, lines.https.close);

  const environment = {
    AGENT_DIR: dir,
    AGENT_CREDS_FILE: join(dir, 'agent.creds'),
    CENTRE_URL: lines.https.url,
    HUB_URL: lines.wss.url,
    HUB_CA_FILE: bed.hub.caFile,
    NATS_URL: `nats://127.0.0.1:${await freePort()}`,
    PRINTERS: JSON.stringify(Object.fromEntries(printers.map((p) => [p.queueName, p.tap.uri]))),
    PRINTER_POLL_MS: '250',
    LEASE_POLL_MS: '1000',
    PROGRESS_REPORT_MS: '250',
    LINK_RETRY_MS: '100',
    LINK_RETRY_MAX_MS: '1000',
  };

  return {
    ...enrolled,
    printers,
    printer: printers[0]!,
    environment,
    lines,
    /** Cuts both links to the centre. The printers and the file store can still be reached. */
    cutOff: () => Object.values(lines).forEach((line) => line.cut()),
    reconnect: () => Object.values(lines).forEach((line) => line.mend()),
    downloads: () => readdirSync(join(dir, 'downloads')),
    /** Without a file that is still being written. */
    journal: () =>
      readdirSync(join(dir, 'journal'))
        .filter((name) => !/\d$/.test(name))
        .map((name) => JSON.parse(readFileSync(join(dir, 'journal', name), 'utf8'))),

    async startAgent(overrides: Environment = {}) {
      const agent = await bed.start(edgeAgent, { ...environment, ...overrides });
      cleanUps.push(agent.stop);
      return agent;
    },

    /** An agent in a process group of its own, so that it and its leaf node can lose power. */
    spawnAgent(overrides: Environment = {}) {
      const child = spawn(process.execPath, [AGENT_MAIN], {
        env: { ...process.env, ...environment, LOG_LEVEL: 'info', ...overrides },
        stdio: ['ignore', 'pipe', 'inherit'],
        detached: true,
      });
      let output = '';
      child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
      const exited = once(child, 'exit');
      const cutPower = async () => {
        if (child.exitCode === null && child.signalCode === null)
          process.kill(-child.pid!, 'SIGKILL');
        await exited;
      };
      cleanUps.push(cutPower);
      const leafPids = () => [...output.matchAll(/"leafPid":(\d+)/g)].map(([, pid]) => Number(pid));
      return { child, exited, cutPower, leafPids, output: () => output };
    },
  };
}
