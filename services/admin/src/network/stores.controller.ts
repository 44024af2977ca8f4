import { Body, Controller, Get, Param, Post, Put, Query, UseGuards } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Catalog, CHOSEN_ID, present, Refusal } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { Audited } from '../audit/audited.js';
import { creation, type Plan } from '../audit/plan.js';
import { HighRisk } from '../high-risk/high-risk.js';
import { NoQuery } from '../no-query.guard.js';
import { Pager } from '../paging.js';
import { Reach } from '../reach.js';
import { BOOKKEEPERS, EVERYONE, OWNERS } from '../staff/roles.js';
import { type Caller, storeScopeOf } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import {
  NameSearchQuery,
  StoreDetails,
  StorePage,
  StoreReply,
  StoreRequest,
} from './network.dto.js';
import { readSharing } from './read-sharing.js';
import { ChangePlanRequest, SharingChange, VisibleSharing } from './sharing.dto.js';

const pager = new Pager('stores', CHOSEN_ID);

@Controller('admin/v1/stores')
export class StoresController {
  constructor(
    private readonly bus: Bus,
    private readonly reach: Reach,
  ) {}

  @Get()
  @Roles(...EVERYONE)
  @ApiOperation({ summary: 'List stores with their plans and how many machines they have' })
  @ApiOkResponse({ type: StorePage, description: 'In order of id' })
  list(@CurrentStaff() staff: Caller, @Query() query: NameSearchQuery): Promise<StorePage> {
    return pager.page(query, async (afterId, limit) => {
      const request = { ...storeScopeOf(staff), afterId, limit, search: query.q };
      const { stores } = unwrap(await this.bus.call(Catalog.listStores, request));
      return stores.map((store) => new StoreDetails(store, staff));
    });
  }

  @Get(':id')
  @Roles(...EVERYONE)
  @UseGuards(NoQuery)
  @ApiOperation({ summary: 'Read a store' })
  @ApiOkResponse({ type: StoreDetails, description: 'The store as it is now' })
  async show(@CurrentStaff() staff: Caller, @Param('id') id: string): Promise<StoreDetails> {
    await this.reach.findStore(staff, id);
    const request = { stores: { ids: [id] }, limit: 1 };
    const { stores } = unwrap(await this.bus.call(Catalog.listStores, request));
    return new StoreDetails(present(stores[0]), staff);
  }

  @Put(':id')
  @Roles(...OWNERS)
  @Audited('store.create')
  @ApiOperation({
    summary: 'Create a store',
    description:
      'Safe to repeat, and a repeat undoes no later change. If the id was created with other content: 409 store_exists.',
  })
  @ApiOkResponse({ type: StoreReply, description: 'The store as it was created' })
  async create(
    @CurrentStaff() staff: Caller,
    @Param('id') id: string,
    @Body() { tenantId, name, sharePlanId }: StoreRequest,
  ): Promise<Plan<StoreReply>> {
    await this.reach.checkTenant(staff, tenantId);
    const store = { id, tenantId, name, sharePlanId };
    return {
      target: { type: 'store', id, tenantId },
      perform: async () => {
        const answer = await this.bus.call(Catalog.createStore, store);
        return answer instanceof Refusal ? answer : { ...creation(store, answer), reply: store };
      },
    };
  }

  @Get(':id/share-plan')
  @Roles(...BOOKKEEPERS, 'reseller')
  @UseGuards(NoQuery)
  @ApiOperation({ summary: "Read how a store's sales are shared" })
  @ApiOkResponse({ type: VisibleSharing, description: 'For new orders' })
  async showPlan(
    @CurrentStaff() staff: Caller,
    @Param('id') storeId: string,
  ): Promise<VisibleSharing> {
    const store = await this.reach.findStore(staff, storeId);
    return new VisibleSharing(await readSharing(this.bus, storeId, store), staff);
  }

  @Post(':id/share-plan')
  @Roles(...OWNERS)
  @HighRisk('store.change_share_plan', ChangePlanRequest)
  @ApiOperation({
    summary: 'Give a store another share plan, or none',
    description: 'High-risk. An order that is already placed keeps its shares.',
  })
  @ApiOkResponse({ type: SharingChange, description: 'The effect that was confirmed' })
  async changePlan(
    @CurrentStaff() staff: Caller,
    @Param('id') storeId: string,
    @Body() body: ChangePlanRequest,
  ): Promise<Plan<SharingChange>> {
    const store = await this.reach.findStore(staff, storeId);
    const { tenantId, sharePlanId: oldSharePlanId } = store;
    const sharePlanId = body.sharePlanId ?? undefined;
    const before = await readSharing(this.bus, storeId, store);
    const after = await readSharing(this.bus, storeId, { tenantId, sharePlanId });
    const effect = new SharingChange(before, after);
    return {
      target: { type: 'store', id: storeId, tenantId },
      effect,
      perform: async () => {
        const answer = await this.bus.call(Catalog.setStorePlan, {
          storeId,
          sharePlanId,
          oldSharePlanId,
        });
        return answer instanceof Refusal ? answer : { before, after, reply: effect };
      },
    };
  }
}
