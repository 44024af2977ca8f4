import { Module } from '@nestjs/common';
import { CloseJob } from './jobs/close-job.js';
import { Downloads } from './jobs/downloads.js';
import { FollowJob } from './jobs/follow-job.js';
import { Journal } from './jobs/journal.js';
import { SubmitJob } from './jobs/submit-job.js';
import { WorkQueues } from './jobs/work-queues.js';
import { LinkModule } from './link/link.module.js';
import { Queues } from './printers/queues.js';
import { SendHeartbeats } from './printers/send-heartbeats.js';

@Module({
  imports: [LinkModule],
  providers: [
    CloseJob,
    Downloads,
    FollowJob,
    Journal,
    Queues,
    SendHeartbeats,
    SubmitJob,
    WorkQueues,
  ],
})
export class EdgeAgentModule {}
