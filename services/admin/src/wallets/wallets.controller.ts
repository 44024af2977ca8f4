import { randomUUID } from 'node:crypto';
import { Body, Controller, Get, Param, Post, Query, UseGuards } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { CHOSEN_ID, present, Refusal, refuseEmptyRefund, Wallets } from '#libs/contracts';
import { Problem, unwrap, WalletRefundReply, WalletReply } from '#libs/http';
import { Bus } from '#libs/messaging';
import type { Plan } from '../audit/plan.js';
import { HighRiskRequest } from '../high-risk/high-risk.dto.js';
import { HighRisk } from '../high-risk/high-risk.js';
import { NoQuery } from '../no-query.guard.js';
import { searchKeyOf } from '../orders/search.rules.js';
import { CHOSEN_ID_FORM } from '../id.rules.js';
import { PageQuery, Pager } from '../paging.js';
import { BOOKKEEPERS } from '../staff/roles.js';
import { type Caller, scopeOf } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import {
  EntryPage,
  GrantRequest,
  StaffEntryReply,
  StaffRefundReply,
  StaffWalletDetailReply,
  StaffWalletReply,
  WalletPage,
  WalletQuery,
} from './wallets.dto.js';

const walletPager = new Pager('wallets', CHOSEN_ID);
const entryPager = new Pager('wallet-entries', /^[1-9]\d{0,8}$/);

@Controller('admin/v1')
export class WalletsController {
  constructor(private readonly bus: Bus) {}

  @Get('wallets')
  @Roles(...BOOKKEEPERS)
  @ApiOperation({ summary: "List customers' wallets" })
  @ApiOkResponse({ type: WalletPage, description: 'By id' })
  list(@CurrentStaff() staff: Caller, @Query() query: WalletQuery): Promise<WalletPage> {
    const orderNo = query.orderNo && searchKeyOf(query.orderNo);
    return walletPager.page(query, async (afterId, limit) => {
      const request = { scope: scopeOf(staff), orderNo, afterId, limit };
      const { wallets } = unwrap(await this.bus.call(Wallets.listWallets, request));
      return wallets.map((wallet) => new StaffWalletReply(wallet));
    });
  }

  @Get('wallets/:id')
  @Roles(...BOOKKEEPERS)
  @UseGuards(NoQuery)
  @ApiOperation({ summary: 'Show a wallet with its lots' })
  @ApiOkResponse({ type: StaffWalletDetailReply, description: 'As of one moment' })
  async show(
    @CurrentStaff() staff: Caller,
    @Param('id') walletId: string,
  ): Promise<StaffWalletDetailReply> {
    const request = { scope: scopeOf(staff), walletId };
    return new StaffWalletDetailReply(unwrap(await this.bus.call(Wallets.getWallet, request)));
  }

  @Get('wallets/:id/entries')
  @Roles(...BOOKKEEPERS)
  @ApiOperation({ summary: "List a wallet's entries" })
  @ApiOkResponse({ type: EntryPage, description: 'Newest first' })
  entries(
    @CurrentStaff() staff: Caller,
    @Param('id') walletId: string,
    @Query() query: PageQuery,
  ): Promise<EntryPage> {
    return entryPager.page(query, async (lastId, limit) => {
      const beforePosition = lastId === undefined ? undefined : Number(lastId);
      const request = { scope: scopeOf(staff), walletId, beforePosition, limit };
      const { entries } = unwrap(await this.bus.call(Wallets.listWalletEntries, request));
      return entries.map((entry) => new StaffEntryReply(entry));
    });
  }

  @Post('wallets/:id/refund')
  @Roles(...BOOKKEEPERS)
  @HighRisk('wallet.refund')
  @ApiOperation({
    summary: "Refund a wallet's unspent paid coins",
    description: 'High-risk. The bonus coins that came with them are forfeited.',
  })
  @ApiOkResponse({ type: StaffRefundReply, description: 'The coins are frozen, the refund owed' })
  async refund(
    @CurrentStaff() staff: Caller,
    @Param('id') walletId: string,
    @Body() { reason }: HighRiskRequest,
  ): Promise<Plan<StaffRefundReply>> {
    const named = { scope: scopeOf(staff), walletId };
    const found = unwrap(await this.bus.call(Wallets.getWallet, named));
    const effect = new WalletRefundReply(present(found.refund));
    if (effect.amountFen === 0) throw Problem.of(refuseEmptyRefund(present(found.refund)));
    const note = { staffId: staff.id, staffName: staff.name, reason };

    return {
      target: { type: 'wallet', id: walletId, tenantId: present(found.wallet).tenantId },
      effect,
      perform: async () => {
        const request = { ...named, expectedAmountFen: effect.amountFen, note };
        const answer = await this.bus.call(Wallets.refundWallet, request);
        if (answer instanceof Refusal) return answer;
        const refund = new WalletRefundReply(present(answer.refund));
        return {
          before: new WalletReply(present(answer.before)),
          after: Object.assign({ refund }, new WalletReply(present(answer.after))),
          reply: { refund, wallet: new StaffWalletReply(present(answer.after)) },
        };
      },
    };
  }

  @Post('wallets/:id/grant-coins')
  @Roles(...BOOKKEEPERS)
  @HighRisk('wallet.grant_coins', GrantRequest)
  @ApiOperation({ summary: 'Give bonus coins to a wallet', description: 'High-risk.' })
  @ApiOkResponse({ type: StaffWalletReply, description: 'With the coins in it' })
  grant(
    @CurrentStaff() staff: Caller,
    @Param('id') walletId: string,
    @Body() body: GrantRequest,
  ): Promise<Plan<StaffWalletReply>> {
    return this.planGrant(staff, 'wallet', walletId, body);
  }

  @Post('orders/:orderNo/grant-coins')
  @Roles(...BOOKKEEPERS)
  @HighRisk('order.grant_coins', GrantRequest)
  @ApiOperation({
    summary: "Give bonus coins to an order's customer",
    description: "High-risk. Their wallet in the order's reseller system is opened if need be.",
  })
  @ApiOkResponse({ type: StaffWalletReply, description: 'With the coins in it' })
  grantForOrder(
    @CurrentStaff() staff: Caller,
    @Param('orderNo') orderNo: string,
    @Body() body: GrantRequest,
  ): Promise<Plan<StaffWalletReply>> {
    return this.planGrant(staff, 'order', orderNo, body);
  }

  private async planGrant(
    staff: Caller,
    type: 'wallet' | 'order',
    id: string,
    { reason, coins, grantId = randomUUID() }: GrantRequest,
  ): Promise<Plan<StaffWalletReply>> {
    if (!CHOSEN_ID.test(grantId)) {
      throw new Problem(400, 'invalid_request', `grantId must be ${CHOSEN_ID_FORM}.`);
    }
    const by = { case: type === 'wallet' ? 'walletId' : 'orderNo', value: id } as const;
    const grantee = { ...scopeOf(staff), by };
    const { tenantId, systemName } = unwrap(await this.bus.call(Wallets.findGrantee, { grantee }));
    const note = { staffId: staff.id, staffName: staff.name, reason };

    return {
      target: { type, id, tenantId },
      // Not the balance, or a customer who is playing would void every confirmation.
      effect: { coins, systemName },
      perform: async () => {
        const answer = await this.bus.call(Wallets.grantCoins, { grantee, grantId, coins, note });
        if (answer instanceof Refusal) return answer;
        return {
          before: new WalletReply(present(answer.before)),
          after: Object.assign({ grantId }, new WalletReply(present(answer.after))),
          reply: new StaffWalletReply(present(answer.after)),
        };
      },
    };
  }
}
