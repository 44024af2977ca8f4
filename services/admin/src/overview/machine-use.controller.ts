import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import {
  Catalog,
  type Fields,
  MachineKind,
  type MachineSummary,
  MAX_RANKED_MACHINES,
  memberOf,
  nameOf,
  OrderReports,
  type OrderScope,
  present,
  type SumMachineUseRequest,
  TOO_MANY_TO_RANK,
} from '#libs/contracts';
import { Problem, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { Pager } from '../paging.js';
import { EVERYONE } from '../staff/roles.js';
import { type Caller, orderScopeOf, storeScopeOf } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { MachineUsePage, MachineUseQuery, type MachineUseReply } from './overview.dto.js';
import { checkPeriod, countDays } from '../period.rules.js';
import { PLACE, placeOf, rank, type Use } from './ranking.rules.js';

const CATALOG_PAGE = 500;
const IDLE = { orders: 0, delivered: 0, revenueFen: 0, daysInUse: 0 };

type Label = Omit<MachineUseReply, keyof Use>;

/** Orders know only the machines that sold something, and the catalog adds the idle ones. */
@Controller('admin/v1/overview')
export class MachineUseController {
  constructor(private readonly bus: Bus) {}

  @Get('machines')
  @Roles(...EVERYONE)
  @ApiOperation({ summary: 'Rank machines by their use, idle ones included' })
  @ApiOkResponse({ type: MachineUsePage, description: 'In the order that was asked for' })
  async list(
    @CurrentStaff() staff: Caller,
    @Query() query: MachineUseQuery,
  ): Promise<MachineUsePage> {
    unwrap(checkPeriod(query));
    const { from, until, storeId, rankBy = 'revenueFen', direction = 'desc' } = query;
    const kind = query.kind && memberOf(MachineKind, query.kind);
    const scope = { ...orderScopeOf(staff), storeId };
    const period = { firstDay: from, days: countDays(from, until) };
    const [used, installed] = await Promise.all([
      this.useOf({ scope, period, kind }),
      this.machinesOf(staff, storeId, kind),
    ]);
    const idle = [...installed.keys()].filter((id) => !used.has(id));
    const all = [...used.values(), ...idle.map((machineId) => ({ machineId, ...IDLE }))];

    const ranking = { rankBy, direction };
    const pager = new Pager(`machines-${rankBy}-${direction}`, PLACE);
    const page = await pager.page(query, (after, limit) => {
      const next = rank(all, ranking, after).slice(0, limit);
      return Promise.resolve(next.map((use) => ({ id: placeOf(use, ranking), use })));
    });
    const items = await Promise.all(
      page.items.map(async ({ use }) => {
        const machine = installed.get(use.machineId);
        return { ...use, ...(machine ? labelOf(machine) : await this.recall(scope, use)) };
      }),
    );
    return { items, nextCursor: page.nextCursor, machines: all.length, idleMachines: idle.length };
  }

  private async useOf(request: Fields<SumMachineUseRequest>): Promise<Map<string, Use>> {
    const { machines } = unwrap(await this.bus.call(OrderReports.sumMachineUse, request));
    return new Map(
      machines.map(({ machineId, orders, delivered, revenueFen, daysInUse }) => [
        machineId,
        { machineId, orders, delivered, revenueFen: Number(revenueFen), daysInUse },
      ]),
    );
  }

  private async machinesOf(
    staff: Caller,
    storeId?: string,
    kind?: MachineKind,
  ): Promise<Map<string, MachineSummary>> {
    const all: MachineSummary[] = [];
    while (all.length <= MAX_RANKED_MACHINES) {
      const page = { afterId: all.at(-1)?.id, limit: CATALOG_PAGE };
      const request = { ...storeScopeOf(staff), storeId, kind, ...page };
      const { machines } = unwrap(await this.bus.call(Catalog.listMachines, request));
      all.push(...machines);
      if (machines.length < CATALOG_PAGE) return new Map(all.map((one) => [one.id, one]));
    }
    throw Problem.of(TOO_MANY_TO_RANK);
  }

  /** A machine that has left these stores is shown as their last order knew it. */
  private async recall(scope: Fields<OrderScope>, { machineId }: Use): Promise<Label> {
    const last = await this.bus.call(OrderReports.searchOrders, { scope, machineId, limit: 1 });
    const { machineName, kind, storeId, storeName } = present(unwrap(last).orders[0]);
    return { machineName, kind: nameOf(MachineKind, kind), storeId, storeName, active: null };
  }
}

function labelOf({ name, kind, storeId, storeName, active }: MachineSummary): Label {
  return { machineName: name, kind: nameOf(MachineKind, kind), storeId, storeName, active };
}
