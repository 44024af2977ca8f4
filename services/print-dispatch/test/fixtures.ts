import { randomUUID } from 'node:crypto';
import {
  AgentLink,
  Documents,
  Evidence,
  type Fields,
  PrintAgent,
  PrinterCondition,
  PrinterDriver,
  PrintRequested,
} from '#libs/contracts';
import type { Environment } from '#libs/runtime';
import { enrolAgent, hubSettings } from '#test/enrolment';
import type { RunningService, TestBed } from '#test/service';
import { printDispatch } from '../src/index.js';
import type { Report } from '../src/jobs/report.rules.js';

export const POLICY = { waitSeconds: 900, maxAttempts: 3, reassignAfterSeconds: 120 };
export const A4_ONLY = { papers: ['A4'], colour: false, duplex: false };

/** The queue "front" in a heartbeat. */
export function front(change = {}) {
  const healthy = { condition: PrinterCondition.READY, capabilities: A4_ONLY, supplies: [] };
  return { queueName: 'front', driver: PrinterDriver.IPP, ...healthy, ...change };
}

export function ended(impressions: number): Report {
  return { case: 'ended', value: { impressions, evidence: Evidence.PRINTER_COUNT } };
}

export function printing(impressions: number, holdup?: PrinterCondition): Report {
  return { case: 'printing', value: { impressions, holdup } };
}

export async function startDispatch(bed: TestBed, settings: Environment = {}) {
  await bed.answer(Documents.signDownload, ({ fileId }) => ({ url: `http://127.0.0.1/${fileId}` }));
  return bed.start(printDispatch, {
    ...hubSettings(bed.hub),
    ...settings,
  });
}

/** An agent with one printer on the queue "front", played by the test as the hub would relay it. */
export async function enrol(bed: TestBed, tenantId = 'tenant', storeId = 'store') {
  const agent = await enrolAgent(bed.bus, tenantId, storeId);
  const { accountKey } = agent;
  const printerId = await agent.bind('front');
  const asAgent = <C extends { subject: string }>(contract: C): C => ({
    ...contract,
    subject: `store.${accountKey}.${contract.subject}`,
  });

  return {
    ...agent,
    printerId,
    asAgent,
    beat(change = {}) {
      const sender = { version: '1.2.3', processId: 'first', link: AgentLink.LEAF };
      const heartbeat = { ...sender, queues: [front()], openAttemptIds: [], ...change };
      return bed.bus.call(asAgent(PrintAgent.sendHeartbeat), heartbeat);
    },
    async lease(processId = 'first', previousProcessId?: string) {
      const request = { queueName: 'front', processId, previousProcessId };
      return (await bed.bus.demand(asAgent(PrintAgent.leaseJob), request)).lease;
    },
    passGate: (attemptId: string, processId = 'first') =>
      bed.bus.call(asAgent(PrintAgent.passGate), { attemptId, processId }),
    report: (attemptId: string, report: Report, processId = 'first') =>
      bed.bus.call(asAgent(PrintAgent.reportAttempt), { attemptId, report, processId }),
  };
}

type PrintFields = { printerId: string } & Partial<Fields<PrintRequested>>;

export function printRequest(fields: PrintFields) {
  return {
    orderNo: randomUUID().replaceAll('-', '').slice(0, 22).toUpperCase(),
    round: 1,
    tenantId: 'tenant',
    fileId: 'file',
    sha256: 'ab'.repeat(32),
    impressions: 5,
    policy: POLICY,
    ...fields,
  };
}

export async function requestPrint(bed: TestBed, dispatch: RunningService, fields: PrintFields) {
  const request = printRequest(fields);
  await bed.deliver(dispatch, PrintRequested, request);
  return request.orderNo;
}
