import 'reflect-metadata';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Global, Module } from '@nestjs/common';
import { Test } from '@nestjs/testing';
import { Evidence, nameOf, PrinterCondition } from '#libs/contracts';
import { createLog, type Environment, loadSettings, Log, sha256Hex } from '#libs/runtime';
import { afterThisTest } from '#test/after-this-test';
import { eventually } from '#test/eventually';
import { makePrintFile } from '#test/print-file';
import { tempDir } from '#test/temp';
import { AgentFolder } from '../src/agent-folder.js';
import { EdgeAgentSettings } from '../src/config.js';
import { Deadline } from '../src/deadline.js';
import { EdgeAgentModule } from '../src/edge-agent.module.js';
import { Centre } from '../src/link/centre.js';
import { LinkModule } from '../src/link/link.module.js';
import { PrinterSettings } from '../src/printers/config.js';

/** For a wait on an agent, which shares its thread with those of the tests beside it. */
export const soon = <T>(check: () => T | Promise<T>) => eventually(check, { timeoutMs: 45_000 });

/** The agent's printing side, with the test playing the centre. Its one queue is `front`. */
export function openBench(address: string | Record<string, string>, environment: Environment = {}) {
  const dir = tempDir('bench');
  const folder = { journalDir: join(dir, 'journal'), downloadsDir: join(dir, 'downloads') };
  for (const path of Object.values(folder)) mkdirSync(path);
  const centre = new PlayedCentre();
  const log = createLog('edge-agent', process.env.TEST_LOG_LEVEL ?? 'silent');
  let stop = async () => {};
  afterThisTest(() => stop());

  async function start(overrides: Environment = {}) {
    const settings = loadSettings(PrinterSettings, {
      NATS_URL: 'nats://unused.invalid',
      CUPS_SERVER: 'unused.invalid',
      PRINTERS: JSON.stringify(typeof address === 'string' ? { front: address } : address),
      PRINTER_POLL_MS: '100',
      WINDOWS_POLL_MS: '1000',
      LEASE_POLL_MS: '200',
      PROGRESS_REPORT_MS: '200',
      HEARTBEAT_MS: '3600000',
      ...environment,
      ...overrides,
    });
    const providers = [
      { provide: EdgeAgentSettings, useValue: settings },
      { provide: Log, useValue: log },
      { provide: AgentFolder, useValue: folder },
      { provide: Centre, useValue: centre },
    ];
    @Global()
    @Module({ providers, exports: providers })
    class PlayedLink {}

    const app = await Test.createTestingModule({ imports: [EdgeAgentModule] })
      .overrideModule(LinkModule)
      .useModule(PlayedLink)
      .compile();
    await app.init();
    stop = async () => {
      stop = async () => {};
      await app.close();
    };
  }

  const entryPath = ({ attemptId }) => join(folder.journalDir, `${attemptId}.json`);
  const files = () => Object.values(folder).flatMap((path) => readdirSync(path));
  return {
    centre,
    log,
    start,
    stop: () => stop(),
    files,
    journalDir: folder.journalDir,
    isTidy: () => soon(() => expect(files()).toEqual([])),
    hasUploaded: (job) =>
      soon(() =>
        expect(JSON.parse(readFileSync(entryPath(job), 'utf8'))).toMatchObject({ accepted: true }),
      ),
    /** An entry as a crash leaves it, or a restored disk. */
    plantEntry(fields: object) {
      const job = centre.expectReports();
      const entry = {
        format: 1,
        attemptId: job.attemptId,
        orderNo: 'A',
        queueName: 'front',
        ...fields,
      };
      writeFileSync(entryPath(job), JSON.stringify(entry));
      return job;
    },
  };
}

class PlayedCentre {
  readonly heartbeats = [];
  requiredVersion?: string;
  /** Called with each report. It may throw, as the real link does. */
  onReport: (report) => unknown = () => {};
  private readonly leases = [];
  private readonly attempts = new Map();
  private readonly listeners: (() => void)[] = [];

  async order(sides: number, { downloadUrl, ticket, blankPages = [] } = {}) {
    const pdf = await makePrintFile(sides, { ticket, blankPages });
    const server = createServer((_request, response) => response.end(pdf));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    afterThisTest(() => server.close().closeAllConnections());

    const job = this.expectReports();
    this.leases.push({
      attemptId: job.attemptId,
      orderNo: 'A',
      downloadUrl: downloadUrl ?? `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
      sha256: sha256Hex(pdf),
      impressions: sides,
      ticket,
      blankPages,
    });
    return { ...job, pdf };
  }

  expectReports() {
    const attemptId = randomUUID();
    const attempt = { progress: [], outcomes: [], stop: false };
    this.attempts.set(attemptId, attempt);
    return {
      attemptId,
      name: `scanvend-${attemptId}`,
      progress: attempt.progress,
      outcomes: attempt.outcomes,
      stop: () => void (attempt.stop = true),
      shows: (impressions: number, holdup?: string) =>
        soon(() => expect(attempt.progress.at(-1)).toEqual({ impressions, holdup })),
      outcome: () =>
        soon(() => {
          expect(attempt.outcomes).toHaveLength(1);
          return attempt.outcomes[0];
        }),
    };
  }

  /** Waits until the latest heartbeat gives the queue this condition, and returns its status. */
  hears(condition: string, name = 'front') {
    return soon(() => {
      const status = this.heartbeats.at(-1).queues.find(({ queueName }) => queueName === name);
      expect([nameOf(PrinterCondition, status.condition), status.detail]).toContain(condition);
      return status;
    });
  }

  changeLink() {
    for (const listener of this.listeners) listener();
  }

  onReachable = (listener) => this.listeners.push(listener);
  onJobWaiting = () => {};
  sendHeartbeat = async (news) => {
    this.heartbeats.push(news);
    return { requiredVersion: this.requiredVersion };
  };
  passGate = jest.fn(async () => Deadline.in(60_000));

  async leaseJob() {
    const lease = this.leases.shift();
    return lease && { ...lease, deadline: Deadline.in(60_000) };
  }

  async report({ attemptId, report }) {
    await this.onReport(report);
    const { progress, outcomes, stop } = this.attempts.get(attemptId);
    const { impressions, holdup, evidence, reason } = report.value;
    if (report.case === 'printing') {
      progress.push({ impressions, holdup: holdup && nameOf(PrinterCondition, holdup) });
    } else {
      const how = evidence ? `${impressions} by ${nameOf(Evidence, evidence)}` : reason;
      outcomes.push(`${report.case}: ${how}`);
    }
    return { stop };
  }
}
