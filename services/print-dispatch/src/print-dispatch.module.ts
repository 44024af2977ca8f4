import { Module } from '@nestjs/common';
import { EnrolAgent } from './agents/enrol-agent.js';
import { RecordHeartbeat } from './agents/record-heartbeat.js';
import { WakeAgent } from './agents/wake-agent.js';
import { CancelJob } from './jobs/cancel-job.js';
import { LeaseJob } from './jobs/lease-job.js';
import { PassGate } from './jobs/pass-gate.js';
import { QueueJob } from './jobs/queue-job.js';
import { RecordReport } from './jobs/record-report.js';
import { SweepOverdue } from './jobs/sweep-overdue.js';
import { BindPrinter } from './printers/bind-printer.js';
import { CheckPrinter } from './printers/check-printer.js';

@Module({
  controllers: [
    EnrolAgent,
    RecordHeartbeat,
    BindPrinter,
    CheckPrinter,
    QueueJob,
    CancelJob,
    LeaseJob,
    PassGate,
    RecordReport,
  ],
  providers: [SweepOverdue, WakeAgent],
})
export class PrintDispatchModule {}
