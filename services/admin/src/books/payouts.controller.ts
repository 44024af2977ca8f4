import { Body, Controller, Get, Param, Put, Query, UseGuards } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import {
  Books,
  CHOSEN_ID,
  type RecordCorrectionResponse,
  type RecordPayoutResponse,
  Refusal,
} from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { creation, type Plan } from '../audit/plan.js';
import { HighRisk } from '../high-risk/high-risk.js';
import { NoQuery } from '../no-query.guard.js';
import { Pager } from '../paging.js';
import { Reach } from '../reach.js';
import { BOOKKEEPERS } from '../staff/roles.js';
import { type Caller, orderScopeOf } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { PATIENTLY } from './book-reader.js';
import {
  BalanceReply,
  CorrectionReply,
  CorrectionRequest,
  PayoutPage,
  PayoutReply,
  PayoutRequest,
  PayoutsQuery,
  RecordedPayoutReply,
} from './payouts.dto.js';

const pager = new Pager('payouts', CHOSEN_ID);

@Controller('admin/v1/tenants/:id')
export class PayoutsController {
  constructor(
    private readonly bus: Bus,
    private readonly reach: Reach,
  ) {}

  @Get('resellers/:resellerId/balance')
  @Roles(...BOOKKEEPERS, 'reseller')
  @UseGuards(NoQuery)
  @ApiOperation({ summary: 'Read what a reseller is owed, and how much of it can be paid' })
  @ApiOkResponse({ type: BalanceReply, description: 'As it is now' })
  async balance(
    @CurrentStaff() staff: Caller,
    @Param('id') tenantId: string,
    @Param('resellerId') resellerId: string,
  ): Promise<BalanceReply> {
    await this.reach.checkReseller(staff, tenantId, resellerId);
    const answer = await this.bus.call(Books.getResellerBalance, { tenantId, resellerId });
    return new BalanceReply(unwrap(answer));
  }

  @Get('payouts')
  @Roles(...BOOKKEEPERS, 'reseller')
  @ApiOperation({ summary: 'List the payouts made to resellers' })
  @ApiOkResponse({ type: PayoutPage, description: 'The latest day first' })
  async list(
    @CurrentStaff() staff: Caller,
    @Param('id') tenantId: string,
    @Query() query: PayoutsQuery,
  ): Promise<PayoutPage> {
    const { resellerId } = query;
    await this.reach.checkReseller(staff, tenantId, resellerId);
    const { resellers } = orderScopeOf(staff);
    return pager.page(query, async (after, limit) => {
      const request = { tenantId, resellerId, resellers, after, limit };
      const { payouts } = unwrap(await this.bus.call(Books.listPayouts, request));
      return payouts.map((payout) => new RecordedPayoutReply(payout));
    });
  }

  @Put('payouts/:payoutId')
  @Roles(...BOOKKEEPERS)
  @HighRisk('payout.record', PayoutRequest)
  @ApiOperation({
    summary: 'Record money that was sent to a reseller',
    description: 'High-risk. It moves no funds. The same payout under the same id is a repeat.',
  })
  @ApiOkResponse({ type: PayoutReply, description: 'It is in the books' })
  async record(
    @CurrentStaff() staff: Caller,
    @Param('id') tenantId: string,
    @Param('payoutId') id: string,
    @Body() { resellerId, amountFen, paidOn, reference }: PayoutRequest,
  ): Promise<Plan<PayoutReply>> {
    await this.reach.checkTenant(staff, tenantId);
    const reply = { id, resellerId, amountFen, paidOn, reference };
    const payout = { ...reply, amountFen: BigInt(amountFen) };
    const ask = (preview: boolean): Promise<RecordPayoutResponse | Refusal> =>
      this.bus.call(
        Books.recordPayout,
        { tenantId, payout, staffId: staff.id, preview },
        PATIENTLY,
      );
    const { created, resellerName, payableFen } = unwrap(await ask(true));

    return {
      target: { type: 'payout', id, tenantId },
      effect: { resellerName, amountFen, payableFen: Number(payableFen), repeat: !created },
      perform: async () => {
        const answer = await ask(false);
        return answer instanceof Refusal ? answer : { ...creation(reply, answer), reply };
      },
    };
  }

  @Put('corrections/:correctionId')
  @Roles(...BOOKKEEPERS)
  @HighRisk('correction.record', CorrectionRequest)
  @ApiOperation({
    summary: 'Debit one account and credit another, in the present month',
    description:
      'High-risk. Statements show its reason. The same correction under the same id is a repeat.',
  })
  @ApiOkResponse({ type: CorrectionReply, description: 'It is in the books' })
  async correct(
    @CurrentStaff() staff: Caller,
    @Param('id') tenantId: string,
    @Param('correctionId') id: string,
    @Body() { debit, credit, amountFen, reason, payoutId }: CorrectionRequest,
  ): Promise<Plan<CorrectionReply>> {
    await this.reach.checkTenant(staff, tenantId);
    const reply = { id, debit, credit, amountFen, reason, payoutId: payoutId ?? null };
    const correction = { ...reply, amountFen: BigInt(amountFen), payoutId };
    const ask = (preview: boolean): Promise<RecordCorrectionResponse | Refusal> =>
      this.bus.call(Books.recordCorrection, { tenantId, correction, staffId: staff.id, preview });
    const { created, debitName, creditName } = unwrap(await ask(true));

    return {
      target: { type: 'correction', id, tenantId },
      effect: {
        debit: { account: debit.account, resellerName: debitName },
        credit: { account: credit.account, resellerName: creditName },
        amountFen,
        repeat: !created,
      },
      perform: async () => {
        const answer = await ask(false);
        return answer instanceof Refusal ? answer : { ...creation(reply, answer), reply };
      },
    };
  }
}
