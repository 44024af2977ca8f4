import { Module } from '@nestjs/common';
import { AgentFolder } from './agent-folder.js';
import { EdgeAgentSettings } from './config.js';
import { Downloads } from './jobs/downloads.js';
import { FollowJob } from './jobs/follow-job.js';
import { Journal } from './jobs/journal.js';
import { SubmitJob } from './jobs/submit-job.js';
import { WorkQueues } from './jobs/work-queues.js';
import { Centre } from './link/centre.js';
import { LeafNode } from './link/leaf-node.js';
import { SendHeartbeats } from './printers/send-heartbeats.js';

@Module({
  controllers: [WorkQueues],
  providers: [
    {
      provide: AgentFolder,
      inject: [EdgeAgentSettings],
      useFactory: (settings: EdgeAgentSettings) => AgentFolder.open(settings.agentDir),
    },
    Centre,
    Downloads,
    FollowJob,
    Journal,
    LeafNode,
    SendHeartbeats,
    SubmitJob,
  ],
})
export class EdgeAgentModule {}
