import { Injectable } from '@nestjs/common';
import { Catalog, MachineKind, Printers, Refusal } from '#libs/contracts';
import { sidePriceBodyOf, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { creation, type Plan } from '../audit/plan.js';
import { bindingOf } from '../printers/printers.dto.js';
import { found } from '../reach.js';
import { checkApp } from './check-app.js';
import type { InstalledPrinter, PrinterRequest } from './machines.dto.js';

/**
 * Both owners say first whether they will accept their half. The catalog gets its half first, since
 * it decides who has the id: the loser of a race must not move the winner's printer to its own queue.
 */
@Injectable()
export class InstallPrinter {
  constructor(private readonly bus: Bus) {}

  async plan(
    id: string,
    tenantId: string,
    request: PrinterRequest,
  ): Promise<Plan<InstalledPrinter>> {
    const { storeId, appId, kind, name, sidePriceFen, agentId, queueName } = request;
    const prices = (request.prices ?? []).map(sidePriceBodyOf);
    const machine = {
      ...{ id, storeId, appId, name, sidePriceFen, prices, offers: [] },
      kind: MachineKind.PRINTER,
      deviceId: id,
      firstBinding: `${agentId} ${queueName}`,
    };
    unwrap(await this.bus.call(Catalog.checkMachine, { machine }));
    await checkApp(this.bus, tenantId, appId);

    // A repeat leaves a bound printer alone, since staff may have moved it.
    const binding = { printerId: id, tenantId, storeId, agentId, queueName };
    const bound = found(await this.bus.call(Printers.getPrinter, { printerId: id, tenantId }));
    if (!bound) unwrap(await this.bus.call(Printers.checkBinding, { binding }));

    return {
      target: { type: 'machine', id, tenantId },
      perform: async () => {
        const answer = await this.bus.call(Catalog.createMachine, machine);
        if (answer instanceof Refusal) return answer;
        const outcome = bound ?? (await this.bus.call(Printers.bindPrinter, binding));
        if (outcome instanceof Refusal) return withAdvice(outcome, id);

        const { code } = answer;
        const terms = { storeId, appId, kind, name, sidePriceFen, prices };
        const record = { id, ...terms, agentId, queueName, code };
        const reply = { code, ...bindingOf(bound?.printer ?? request) };
        return { ...creation(record, answer), reply };
      },
    };
  }
}

/** Another request took the queue, or revoked the agent, after the check. */
function withAdvice({ kind, code, message }: Refusal, id: string): Refusal {
  const advice = `This printer exists, but sells nothing until PUT /admin/v1/printers/${id}/binding gives it a queue.`;
  return new Refusal(kind, code, `${message} ${advice}`);
}
