import { randomUUID } from 'node:crypto';
import { parseCreds } from '@nats-io/jwt';
import {
  Documents,
  Evidence,
  type Fields,
  PrintAgent,
  PrintDispatch,
  PrintRequested,
} from '#libs/contracts';
import type { Environment } from '#libs/runtime';
import type { RunningService, TestBed } from '#test/service';
import { printDispatch } from '../src/index.js';
import type { Report } from '../src/jobs/report.rules.js';

export function ended(impressions: number): Report {
  return { case: 'ended', value: { impressions, evidence: Evidence.PRINTER_COUNT } };
}

export async function startDispatch(bed: TestBed, settings: Environment = {}) {
  await bed.answer(Documents.signDownload, ({ fileId }) => ({ url: `http://127.0.0.1/${fileId}` }));
  return bed.start(printDispatch, {
    NATS_SYSTEM_CREDS_FILE: bed.hub.systemCredsFile,
    NATS_OPERATOR_SIGNING_SEED: bed.hub.operatorSigningSeed,
    NATS_CENTRE_ACCOUNT: bed.hub.centreAccountKey,
    ...settings,
  });
}

/** An agent with one printer on the queue "front", played by the test as the hub would relay it. */
export async function enrol(bed: TestBed, tenantId = 'tenant') {
  const [agentId, printerId] = [randomUUID(), randomUUID()];
  const enrolment = { agentId, tenantId, storeId: 'store', name: '一号店' };
  const { credentials } = await bed.bus.demand(PrintDispatch.enrolAgent, enrolment);
  await bed.bus.demand(PrintDispatch.bindPrinter, { printerId, agentId, queueName: 'front' });

  const { aid: accountKey } = await parseCreds(Buffer.from(credentials));
  const asAgent = <C extends { subject: string }>(contract: C): C => ({
    ...contract,
    subject: `store.${accountKey}.${contract.subject}`,
  });

  return {
    agentId,
    printerId,
    enrolment,
    accountKey,
    asAgent,
    async lease(processId = 'first', previousProcessId?: string) {
      const request = { queueName: 'front', processId, previousProcessId };
      return (await bed.bus.demand(asAgent(PrintAgent.leaseJob), request)).lease;
    },
    passGate: (attemptId: string, processId = 'first') =>
      bed.bus.call(asAgent(PrintAgent.passGate), { attemptId, processId }),
    report: (attemptId: string, report: Report) =>
      bed.bus.call(asAgent(PrintAgent.reportAttempt), { attemptId, report }),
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
    ...fields,
  };
}

export async function requestPrint(bed: TestBed, dispatch: RunningService, fields: PrintFields) {
  const request = printRequest(fields);
  await bed.deliver(dispatch, PrintRequested, request);
  return request.orderNo;
}
