import { Module } from '@nestjs/common';
import { AgentAllowances } from './agent-allowances.js';
import { CallsController } from './calls.controller.js';
import { EnrolController } from './enrol.controller.js';
import { LongPolls } from './long-polls.js';
import { WaitController } from './wait.controller.js';

/** Enrolment, and the way in for an agent whose leaf node cannot reach the hub. */
@Module({
  controllers: [EnrolController, CallsController, WaitController],
  providers: [AgentAllowances, LongPolls],
  exports: [AgentAllowances],
})
export class AgentsModule {}
