import { Module } from '@nestjs/common';
import { FulfilmentMetrics } from '#libs/telemetry';
import { AgentsModule } from './agents/agents.module.js';
import { WatchDevices } from './alerts/watch-devices.js';
import { CancelJob } from './jobs/cancel-job.js';
import { LeaseJob } from './jobs/lease-job.js';
import { PassGate } from './jobs/pass-gate.js';
import { PeekJob } from './jobs/peek-job.js';
import { QueueJob } from './jobs/queue-job.js';
import { ReassignJob } from './jobs/reassign-job.js';
import { RecordReport } from './jobs/record-report.js';
import { ShowProgress } from './jobs/show-progress.js';
import { ShowQueue } from './jobs/show-queue.js';
import { SweepOverdue } from './jobs/sweep-overdue.js';
import { WakeCustomers } from './jobs/wake-customers.js';
import { BindPrinter } from './printers/bind-printer.js';
import { RecordHeartbeat } from './printers/record-heartbeat.js';
import { SetMaintenance } from './printers/set-maintenance.js';
import { ShowAgents } from './printers/show-agents.js';
import { ShowPrinters } from './printers/show-printers.js';
import { WakeAgent } from './printers/wake-agent.js';
import { ReadRecords } from './records/read-records.js';
import { Reannounce } from './records/reannounce.js';
import { AgentPolicy } from './versions/agent-policy.js';

@Module({
  imports: [AgentsModule],
  controllers: [
    RecordHeartbeat,
    BindPrinter,
    SetMaintenance,
    AgentPolicy,
    ShowAgents,
    ShowPrinters,
    QueueJob,
    CancelJob,
    ReassignJob,
    ShowProgress,
    ShowQueue,
    PeekJob,
    LeaseJob,
    PassGate,
    RecordReport,
    ReadRecords,
    Reannounce,
  ],
  providers: [FulfilmentMetrics, SweepOverdue, WakeAgent, WakeCustomers, WatchDevices],
})
export class PrintDispatchModule {}
