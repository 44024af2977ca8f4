import { Body, Controller, Get, HttpCode, Param, Post, Query, UseGuards } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import {
  type Difference,
  DifferenceState,
  memberOf,
  present,
  Reconciliation,
  Refusal,
} from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { Audited } from '../audit/audited.js';
import type { Plan } from '../audit/plan.js';
import { HighRiskRequest } from '../high-risk/high-risk.dto.js';
import { HighRisk } from '../high-risk/high-risk.js';
import { NoQuery } from '../no-query.guard.js';
import { SERIAL_ID } from '../id.rules.js';
import { Pager } from '../paging.js';
import { BOOKKEEPERS } from '../staff/roles.js';
import { type Caller, scopeOf } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { DifferencePage, DifferenceQuery, DifferenceReply } from './reconciliation.dto.js';
import { RECONCILE_TIMEOUT } from './reconciliations.controller.js';

const pager = new Pager('differences', SERIAL_ID);

@Controller('admin/v1/differences')
export class DifferencesController {
  constructor(private readonly bus: Bus) {}

  @Get()
  @Roles(...BOOKKEEPERS)
  @ApiOperation({ summary: 'List the differences that reconciliation has found' })
  @ApiOkResponse({ type: DifferencePage, description: 'Newest first' })
  list(@CurrentStaff() staff: Caller, @Query() query: DifferenceQuery): Promise<DifferencePage> {
    const state = query.state && memberOf(DifferenceState, query.state);
    return pager.page(query, async (beforeId, limit) => {
      const request = { ...scopeOf(staff), state, orderNo: query.orderNo, beforeId, limit };
      const { differences } = unwrap(await this.bus.call(Reconciliation.listDifferences, request));
      return differences.map((difference) => new DifferenceReply(difference));
    });
  }

  @Get(':id')
  @Roles(...BOOKKEEPERS)
  @UseGuards(NoQuery)
  @ApiOperation({ summary: 'Show a difference' })
  @ApiOkResponse({ type: DifferenceReply, description: 'As it was last seen' })
  async show(@CurrentStaff() staff: Caller, @Param('id') id: string): Promise<DifferenceReply> {
    const answer = await this.bus.call(Reconciliation.getDifference, { id, ...scopeOf(staff) });
    return new DifferenceReply(present(unwrap(answer).difference));
  }

  @Post(':id/repair')
  @Roles(...BOOKKEEPERS)
  @Audited('difference.repair')
  @HttpCode(200)
  @ApiOperation({
    summary: 'Have the owning service announce its record again, and compare once more',
    description: 'Safe to repeat. A repair never repeats output.',
  })
  @ApiOkResponse({ type: DifferenceReply, description: 'Repaired, or still open' })
  async repair(
    @CurrentStaff() staff: Caller,
    @Param('id') id: string,
  ): Promise<Plan<DifferenceReply>> {
    const difference = await this.show(staff, id);
    const { kind, left, right } = difference;
    const evidence = [left, right].map(({ source, says }) => `${source}: ${says}`).join('; ');
    return {
      ...planOf(difference, () =>
        this.bus.call(Reconciliation.repairDifference, { id }, RECONCILE_TIMEOUT),
      ),
      grounds: { reason: `Reconciliation found ${kind}`, evidence },
    };
  }

  @Post(':id/explain')
  @Roles(...BOOKKEEPERS)
  @HighRisk('difference.explain')
  @ApiOperation({
    summary: 'Close a difference with your reason for it',
    description: 'High-risk. No money moves. It opens again if what is wrong changes.',
  })
  @ApiOkResponse({ type: DifferenceReply, description: 'Explained' })
  async explain(
    @CurrentStaff() staff: Caller,
    @Param('id') id: string,
    @Body() { reason }: HighRiskRequest,
  ): Promise<Plan<DifferenceReply>> {
    const difference = await this.show(staff, id);
    const { left, right } = difference;
    const request = {
      id,
      leftSays: left.says,
      rightSays: right.says,
      staffName: staff.name,
      explanation: reason,
    };
    return {
      ...planOf(difference, () => this.bus.call(Reconciliation.explainDifference, request)),
      effect: { left, right },
    };
  }
}

function planOf(
  before: DifferenceReply,
  ask: () => Promise<{ difference?: Difference } | Refusal>,
): Plan<DifferenceReply> {
  return {
    target: {
      type: 'difference',
      id: before.id,
      tenantId: before.tenantId,
      orderNo: before.orderNo,
    },
    perform: async () => {
      const answer = await ask();
      if (answer instanceof Refusal) return answer;
      const after = new DifferenceReply(present(answer.difference));
      return { before, after, reply: after };
    },
  };
}
