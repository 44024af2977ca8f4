import { Injectable } from '@nestjs/common';
import {
  Boards,
  Catalog,
  type GetBoardResponse,
  type GetStoreResponse,
  type Machine,
  present,
  Refusal,
} from '#libs/contracts';
import { Problem, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import type { StaffMember } from './staff/staff.entities.js';
import { reaches } from './staff/staff.rules.js';

/** Finds what a request names. Another tenant's cannot be told from one that does not exist. */
@Injectable()
export class Reach {
  constructor(private readonly bus: Bus) {}

  async checkTenant(staff: StaffMember, tenantId: string): Promise<void> {
    const tenant = found(await this.bus.call(Catalog.getTenant, { tenantId }));
    if (!tenant || !reaches(staff, { tenantId })) throw notFound('tenant');
  }

  async findStore(staff: StaffMember, storeId: string): Promise<GetStoreResponse> {
    const store = found(await this.bus.call(Catalog.getStore, { storeId }));
    if (store && reaches(staff, store)) return store;
    throw notFound('store');
  }

  async findMachine(staff: StaffMember, machineId: string): Promise<Machine> {
    const answer = found(await this.bus.call(Catalog.getMachine, { machineId }));
    const machine = answer && present(answer.machine);
    if (machine && reaches(staff, machine)) return machine;
    throw notFound('machine');
  }

  async findBoard(staff: StaffMember, imei: string): Promise<GetBoardResponse> {
    const board = found(await this.bus.call(Boards.getBoard, { imei }));
    if (board && reaches(staff, board)) return board;
    throw notFound('board');
  }
}

function found<Response>(answer: Response | Refusal): Response | undefined {
  return answer instanceof Refusal && answer.kind === 'not_found' ? undefined : unwrap(answer);
}

function notFound(what: string): Problem {
  return new Problem(404, `${what}_not_found`, `There is no ${what} with this id.`);
}
