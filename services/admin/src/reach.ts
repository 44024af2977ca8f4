import { Injectable } from '@nestjs/common';
import {
  type AgentView,
  Boards,
  Catalog,
  type GetBoardResponse,
  type GetStoreResponse,
  type Machine,
  MachineKind,
  Printers,
  Refusal,
} from '#libs/contracts';
import { Problem, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import type { StaffMember } from './staff/staff.entities.js';
import { reaches, scopeOf } from './staff/staff.rules.js';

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

  /** The scope of a list that may be asked for one store only. */
  async narrow(
    staff: StaffMember,
    storeId?: string,
  ): Promise<{ tenantId?: string; storeId?: string }> {
    if (storeId !== undefined) await this.findStore(staff, storeId);
    return { ...scopeOf(staff), storeId };
  }

  async findMachine(staff: StaffMember, machineId: string): Promise<Machine> {
    const machine = await this.machine(machineId);
    if (machine && reaches(staff, machine)) return machine;
    throw notFound('machine');
  }

  async findPrinter(staff: StaffMember, machineId: string): Promise<Machine> {
    const machine = await this.machine(machineId);
    if (machine?.kind === MachineKind.PRINTER && reaches(staff, machine)) return machine;
    throw notFound('printer');
  }

  async findAgent(staff: StaffMember, agentId: string): Promise<AgentView> {
    const agent = found(await this.bus.call(Printers.getAgent, { agentId }))?.agent;
    if (agent && reaches(staff, agent)) return agent;
    throw notFound('agent');
  }

  async findBoard(staff: StaffMember, imei: string): Promise<GetBoardResponse> {
    const board = found(await this.bus.call(Boards.getBoard, { imei }));
    if (board && reaches(staff, board)) return board;
    throw notFound('board');
  }

  private async machine(machineId: string): Promise<Machine | undefined> {
    return found(await this.bus.call(Catalog.getMachine, { machineId }))?.machine;
  }
}

/** Undefined if the owner has no such thing. Any other refusal is thrown. */
export function found<Response>(answer: Response | Refusal): Response | undefined {
  return answer instanceof Refusal && answer.kind === 'not_found' ? undefined : unwrap(answer);
}

function notFound(what: string): Problem {
  return new Problem(404, `${what}_not_found`, `There is no ${what} with this id.`);
}
