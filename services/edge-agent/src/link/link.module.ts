import { Module } from '@nestjs/common';
import { AgentFolder } from '../agent-folder.js';
import { EdgeAgentSettings } from '../config.js';
import { Identity } from '../identity.js';
import { Centre } from './centre.js';
import { HearWakeUps } from './hear-wake-ups.js';
import { HttpsLink } from './https-link.js';
import { LeafLink } from './leaf-link.js';
import { LeafNode } from './leaf-node.js';
import { Links } from './links.js';
import { WakeUps } from './wake-ups.js';

@Module({
  controllers: [HearWakeUps],
  providers: [
    {
      provide: Identity,
      inject: [EdgeAgentSettings],
      useFactory: (settings: EdgeAgentSettings) => Identity.read(settings.natsCredsFile),
    },
    {
      provide: AgentFolder,
      // After the credentials, since a provider that fails would leave the folder locked.
      inject: [EdgeAgentSettings, Identity],
      useFactory: (settings: EdgeAgentSettings) => AgentFolder.open(settings.agentDir),
    },
    Centre,
    HttpsLink,
    LeafLink,
    LeafNode,
    Links,
    WakeUps,
  ],
  exports: [AgentFolder, Centre],
})
export class LinkModule {}
