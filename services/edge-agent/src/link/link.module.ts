import { Module } from '@nestjs/common';
import { AgentFolder } from '../agent-folder.js';
import { EdgeAgentSettings } from '../config.js';
import { Centre } from './centre.js';
import { LeafNode } from './leaf-node.js';
import { HearWakeUps } from './hear-wake-ups.js';

@Module({
  controllers: [HearWakeUps],
  providers: [
    {
      provide: AgentFolder,
      inject: [EdgeAgentSettings],
      useFactory: (settings: EdgeAgentSettings) => AgentFolder.open(settings.agentDir),
    },
    Centre,
    LeafNode,
  ],
  exports: [AgentFolder, Centre],
})
export class LinkModule {}
