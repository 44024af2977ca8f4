import { Controller, Get, Param, Query, UseGuards } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { BoardEvidence } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { NoQuery } from '../no-query.guard.js';
import { SERIAL_ID } from '../id.rules.js';
import { PageQuery, Pager } from '../paging.js';
import { Reach } from '../reach.js';
import { EMPLOYEES } from '../staff/roles.js';
import type { Caller } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { BoardReply } from './board-reply.dto.js';
import { BoardLogPage, BoardLogReply, ReceiptPage, ReceiptReply } from './evidence.dto.js';
import { keepInReach } from './orders-in-reach.js';

/** What staff read before they decide an order in review. */
@Controller('admin/v1/boards')
export class EvidenceController {
  constructor(
    private readonly bus: Bus,
    private readonly reach: Reach,
  ) {}

  @Get(':imei')
  @Roles(...EMPLOYEES)
  @UseGuards(NoQuery)
  @ApiOperation({ summary: 'Read a board, with its open commands' })
  @ApiOkResponse({ type: BoardReply, description: 'Null stands for what it has not reported' })
  async board(@CurrentStaff() staff: Caller, @Param('imei') imei: string): Promise<BoardReply> {
    const { tenantId } = await this.reach.findBoard(staff, imei);
    const board = unwrap(await this.bus.call(BoardEvidence.describeBoard, { imei, tenantId }));
    const [unanswered] = await keepInReach(
      this.bus,
      staff,
      board.unanswered ? [board.unanswered] : [],
    );
    const waiting = await keepInReach(this.bus, staff, board.waiting);
    const waitingCount = board.waitingCount - (board.waiting.length - waiting.length);
    return new BoardReply(imei, tenantId, { ...board, unanswered, waiting, waitingCount });
  }

  @Get(':imei/log')
  @Roles(...EMPLOYEES)
  @ApiOperation({ summary: "Read a board's online log" })
  @ApiOkResponse({ type: BoardLogPage, description: 'Newest first' })
  async log(
    @CurrentStaff() staff: Caller,
    @Param('imei') imei: string,
    @Query() query: PageQuery,
  ): Promise<BoardLogPage> {
    const { tenantId } = await this.reach.findBoard(staff, imei);
    return new Pager(`log/${imei}`, SERIAL_ID).page(query, async (lastId, limit) => {
      const request = { imei, tenantId, beforeId: lastId ? BigInt(lastId) : undefined, limit };
      const { entries } = unwrap(await this.bus.call(BoardEvidence.listBoardLog, request));
      return entries.map((entry) => new BoardLogReply(entry));
    });
  }

  @Get(':imei/receipts')
  @Roles(...EMPLOYEES)
  @ApiOperation({
    summary: "List a board's receipts, each with its verdict",
    description:
      "A clerk gets only those of their stores' orders, so a page may be short or empty.",
  })
  @ApiOkResponse({ type: ReceiptPage, description: 'Newest first' })
  async receipts(
    @CurrentStaff() staff: Caller,
    @Param('imei') imei: string,
    @Query() query: PageQuery,
  ): Promise<ReceiptPage> {
    const { tenantId } = await this.reach.findBoard(staff, imei);
    const pager = new Pager(`receipts/${imei}`, SERIAL_ID);
    const { items, nextCursor } = await pager.page(query, async (lastId, limit) => {
      const request = { imei, tenantId, beforeId: lastId ? BigInt(lastId) : undefined, limit };
      const { receipts } = unwrap(await this.bus.call(BoardEvidence.listBoardReceipts, request));
      return receipts.map((receipt) => new ReceiptReply(receipt));
    });
    return { items: await keepInReach(this.bus, staff, items), nextCursor };
  }
}
