import { Module } from '@nestjs/common';
import { EnrolAgent } from './enrol-agent.js';
import { HubAccounts } from './hub-accounts.js';
import { IdentifyAgent } from './identify-agent.js';
import { InviteAgent } from './invite-agent.js';

@Module({
  controllers: [InviteAgent, EnrolAgent, IdentifyAgent],
  providers: [HubAccounts],
})
export class AgentsModule {}
