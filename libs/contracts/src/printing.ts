import { calls, signal, storeCalls } from './contract.js';
import * as agent from './gen/scanvend/printing/v1/agent_pb.js';
import { PrintDispatchService } from './gen/scanvend/printing/v1/printing_pb.js';

export * from './gen/scanvend/printing/v1/agent_pb.js';
export * from './gen/scanvend/printing/v1/printing_pb.js';

export const PrintDispatch = calls('print-dispatch', PrintDispatchService);
export const PrintAgent = storeCalls('print-dispatch', agent.PrintAgentService);

export type JobWaiting = agent.JobWaiting;
export const JobWaiting = signal('print.job_waiting', agent.JobWaitingSchema);

export const MAX_QUEUES_PER_AGENT = 64;
export const QUEUE_NAME = /^\P{Cc}{1,127}$/u;
