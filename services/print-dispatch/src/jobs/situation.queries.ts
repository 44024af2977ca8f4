import type { Sql } from '#libs/messaging';
import { findNews } from '../printers/printer.queries.js';
import { hasPassedGate } from './attempt.queries.js';
import type { Job } from './job.entity.js';
import type { Situation } from './reassignment.rules.js';

export async function readSituation(sql: Sql, job: Job): Promise<Situation> {
  return {
    job,
    passedGate: await hasPassedGate(sql, job.orderNo),
    printer: await findNews(sql, job.printerId, job.tenantId),
  };
}
