import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Orders, present, Refusal } from '#libs/contracts';
import { Problem, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { Audited } from '../audit/audited.js';
import type { Plan } from '../audit/plan.js';
import { SERIAL_ID } from '../id.rules.js';
import { Pager } from '../paging.js';
import { EMPLOYEES } from '../staff/roles.js';
import { type Caller, storeScopeOf } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { CaseAnswer, CasePage, CaseQuery, StaffCaseReply } from './cases.dto.js';

const pager = new Pager('cases', SERIAL_ID);

@Controller('admin/v1')
export class CasesController {
  constructor(private readonly bus: Bus) {}

  @Get('cases')
  @Roles(...EMPLOYEES)
  @ApiOperation({ summary: 'List the cases that customers have opened' })
  @ApiOkResponse({ type: CasePage, description: 'By when they were opened' })
  list(@CurrentStaff() staff: Caller, @Query() query: CaseQuery): Promise<CasePage> {
    const closed = query.status === undefined ? undefined : query.status === 'closed';
    const oldestFirst = query.sort === 'oldest';
    return pager.page(query, async (beforeId, limit) => {
      const request = { ...storeScopeOf(staff), closed, oldestFirst, beforeId, limit };
      const { cases } = unwrap(await this.bus.call(Orders.listCases, request));
      return cases.map((record) => new StaffCaseReply(record));
    });
  }

  @Post('orders/:orderNo/close-case')
  @HttpCode(200)
  @Roles(...EMPLOYEES)
  @Audited('order.close_case')
  @ApiOperation({
    summary: "Answer and close an order's case",
    description: 'It moves no money. A repeat with the same answer changes nothing.',
  })
  @ApiOkResponse({ type: StaffCaseReply, description: 'The closed case' })
  async close(
    @CurrentStaff() staff: Caller,
    @Param('orderNo') orderNo: string,
    @Body() { answer }: CaseAnswer,
  ): Promise<Plan<StaffCaseReply>> {
    const order = { orderNo, ...storeScopeOf(staff) };
    const latest = unwrap(await this.bus.call(Orders.inspectOrder, order)).cases.at(-1);
    if (!latest) throw new Problem(404, 'case_not_found', 'The order has no case.');
    const closing = { caseId: latest.id, answer, staffId: staff.id, staffName: staff.name };

    return {
      target: { type: 'order', id: orderNo, tenantId: latest.tenantId },
      perform: async () => {
        const closed = await this.bus.call(Orders.closeCase, { ...order, ...closing });
        if (closed instanceof Refusal) return closed;
        const before = new StaffCaseReply(present(closed.before));
        const after = new StaffCaseReply(present(closed.after));
        return { before: audited(before), after: audited(after), reply: after };
      },
    };
  }
}

/** What staff did, without the customer's own words. */
function audited({ id, status, answer }: StaffCaseReply): object {
  return { caseId: id, status, answer };
}
