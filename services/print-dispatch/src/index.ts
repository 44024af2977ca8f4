import type { ServiceDefinition } from '#libs/service';
import { Agent } from './agents/agent.entity.js';
import { PrintDispatchSettings } from './config.js';
import { Attempt } from './jobs/attempt.entity.js';
import { Job } from './jobs/job.entity.js';
import { Printing1798200000001 } from './migrations/1798200000001-printing.js';
import { PrintDispatchModule } from './print-dispatch.module.js';
import { Printer } from './printers/printer.entity.js';
import { holdOpenJobs } from './restore/hold-restored.js';

export const printDispatch: ServiceDefinition = {
  name: 'print-dispatch',
  module: PrintDispatchModule,
  settings: PrintDispatchSettings,
  schema: { entities: [Agent, Printer, Job, Attempt], migrations: [Printing1798200000001] },
  afterRestore: holdOpenJobs,
};
