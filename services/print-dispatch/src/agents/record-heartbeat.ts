import { Controller } from '@nestjs/common';
import {
  type Answer,
  MAX_QUEUES_PER_AGENT,
  PrintAgent,
  QUEUE_NAME,
  Refusal,
  type SendHeartbeatRequest,
  type SendHeartbeatResponse,
} from '#libs/contracts';
import { Database, OnStoreCall, type StoreCaller } from '#libs/messaging';
import { readQueue } from '../printers/printer.rules.js';
import { Agent } from './agent.entity.js';

@Controller()
export class RecordHeartbeat {
  constructor(private readonly database: Database) {}

  @OnStoreCall(PrintAgent.sendHeartbeat)
  async handle(
    { queues }: SendHeartbeatRequest,
    { accountKey }: StoreCaller,
  ): Promise<Answer<SendHeartbeatResponse>> {
    if (queues.length > MAX_QUEUES_PER_AGENT) {
      const message = `An agent has at most ${MAX_QUEUES_PER_AGENT} queues.`;
      return Refusal.tooLarge('too_many_queues', message);
    }
    if (!queues.every(({ queueName }) => QUEUE_NAME.test(queueName))) {
      const message = "A queue's name is one line of 1 to 127 characters.";
      return Refusal.invalid('invalid_queue_name', message);
    }

    const { affected } = await this.database.manager.update(
      Agent,
      { accountKey },
      { queues: queues.map(readQueue), heartbeatAt: () => 'now()' },
    );
    return affected ? {} : Refusal.forbidden('unknown_agent', 'This agent is not enrolled.');
  }
}
