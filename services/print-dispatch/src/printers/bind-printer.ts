import { Controller } from '@nestjs/common';
import {
  type Answer,
  type BindPrinterRequest,
  type BindPrinterResponse,
  PrintDispatch,
  QUEUE_NAME,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { Agent } from '../agents/agent.entity.js';
import { isId } from '../text.rules.js';
import { Printer } from './printer.entity.js';
import { saveBinding } from './printer.queries.js';

/** Binding a printer again moves it to another queue or agent of the same tenant. */
@Controller()
export class BindPrinter {
  constructor(private readonly database: Database) {}

  @OnCall(PrintDispatch.bindPrinter)
  async handle(request: BindPrinterRequest): Promise<Answer<BindPrinterResponse>> {
    const { printerId: id, agentId, queueName } = request;
    const noAgent = Refusal.notFound('agent_not_found', 'No agent has this id.');
    const noPrinter = Refusal.notFound(
      'printer_not_found',
      "The agent's tenant has no such printer.",
    );
    if (!isId(agentId)) return noAgent;
    if (!isId(id)) return noPrinter;
    if (!QUEUE_NAME.test(queueName)) {
      const message = "A queue's name is one line of 1 to 127 characters.";
      return Refusal.invalid('invalid_queue_name', message);
    }

    return this.database.transaction(async (tx) => {
      const agent = await tx.manager.findOne(Agent, {
        where: { id: agentId },
        lock: { mode: 'for_no_key_update' },
      });
      if (!agent) return noAgent;

      const holder = await tx.manager.findOneBy(Printer, { agentId, queueName });
      if (holder && holder.id !== id) {
        return Refusal.conflict('queue_taken', 'Another printer is bound to this queue.');
      }
      const saved = await saveBinding(tx, { id, tenantId: agent.tenantId, agentId, queueName });
      return saved ? {} : noPrinter;
    });
  }
}
