import { Injectable } from '@nestjs/common';
import { Boards, Catalog, MachineKind, Refusal } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { creation, type Plan } from '../audit/plan.js';
import { checkApp } from './check-app.js';
import type { ArcadeRequest, InstalledArcade } from './machines.dto.js';

/** Registering includes a call to the broker, which has a limit of its own. */
const REGISTER_BOARD_TIMEOUT_MS = 10_000;

/**
 * Two services own the two halves. The catalog says first whether it will accept the machine, and
 * gets it last, so that no sticker exists for a board that was refused.
 */
@Injectable()
export class InstallArcade {
  constructor(private readonly bus: Bus) {}

  async plan(id: string, tenantId: string, request: ArcadeRequest): Promise<Plan<InstalledArcade>> {
    const { storeId, appId, kind, name, imei, offers } = request;
    const machine = {
      ...{ id, storeId, appId, name, offers, prices: [] },
      kind: MachineKind.ARCADE,
      deviceId: imei,
    };
    unwrap(await this.bus.call(Catalog.checkMachine, { machine }));
    await checkApp(this.bus, tenantId, appId);

    return {
      target: { type: 'machine', id, tenantId },
      perform: async () => {
        const options = { timeoutMs: REGISTER_BOARD_TIMEOUT_MS };
        const board = await this.bus.call(Boards.registerBoard, { imei, tenantId }, options);
        if (board instanceof Refusal) return withAdvice(board);
        const answer = await this.bus.call(Catalog.createMachine, machine);
        if (answer instanceof Refusal) return withAdvice(answer);

        const { code } = answer;
        const record = { id, storeId, appId, kind, name, imei, offers, code };
        return { ...creation(record, answer), reply: { code, imei, secret: board.secret } };
      },
    };
  }
}

/** The board may be on record by now, without its login or its machine. */
function withAdvice(refusal: Refusal): Refusal {
  if (refusal.kind !== 'unavailable') return refusal;
  const message = `${refusal.message} Send the request again to finish it.`;
  return Refusal.unavailable(refusal.code, message);
}
