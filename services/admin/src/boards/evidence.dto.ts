import { ApiProperty } from '@nestjs/swagger';
import {
  BoardLogCause,
  type BoardLogEntry,
  BoardLogKind,
  type BoardReceipt,
  nameOf,
  namesOf,
  ReceiptVerdict,
  toDate,
} from '#libs/contracts';
import { Page } from '../paging.js';

export class BoardLogReply {
  @ApiProperty()
  readonly id: string;

  @ApiProperty()
  readonly at: Date;

  @ApiProperty({ enum: namesOf(BoardLogKind) })
  readonly kind: string;

  @ApiProperty({ description: '`online` or `offline`, a state, or a journal.' })
  readonly value: string;

  @ApiProperty({ enum: namesOf(BoardLogCause), nullable: true })
  readonly cause: string | null;

  @ApiProperty({ type: 'integer', nullable: true, description: 'As last reported at that time.' })
  readonly coinsOut: number | null;

  @ApiProperty({ type: 'integer', nullable: true, description: 'As last reported at that time.' })
  readonly coinsIn: number | null;

  constructor(entry: BoardLogEntry) {
    this.id = String(entry.id);
    this.at = toDate(entry.at);
    this.kind = nameOf(BoardLogKind, entry.kind);
    this.value = entry.value;
    this.cause = entry.cause === undefined ? null : nameOf(BoardLogCause, entry.cause);
    this.coinsOut = entry.coinsOut ?? null;
    this.coinsIn = entry.coinsIn ?? null;
  }
}

export class BoardLogPage extends Page<BoardLogReply> {
  @ApiProperty({ type: [BoardLogReply] })
  items!: BoardLogReply[];
}

export class ReceiptReply {
  @ApiProperty()
  readonly id: string;

  @ApiProperty({ description: 'As the board gave it.' })
  readonly commandId: string;

  @ApiProperty({ type: String, nullable: true, description: "Null unless it is this board's." })
  readonly orderNo: string | null;

  @ApiProperty({ enum: namesOf(ReceiptVerdict) })
  readonly verdict: string;

  @ApiProperty({ type: String, nullable: true, description: 'Null if missing or unreadable.' })
  readonly code: string | null;

  @ApiProperty({ type: 'integer', nullable: true, description: 'Null if missing or unreadable.' })
  readonly coins: number | null;

  @ApiProperty({ description: 'The first copy, as text.' })
  readonly payload: string;

  @ApiProperty({ type: 'integer', description: 'With this command, code, count and verdict.' })
  readonly copies: number;

  @ApiProperty()
  readonly firstReceivedAt: Date;

  @ApiProperty()
  readonly lastReceivedAt: Date;

  constructor(receipt: BoardReceipt) {
    this.id = String(receipt.id);
    this.commandId = receipt.commandId;
    this.orderNo = receipt.orderNo ?? null;
    this.verdict = nameOf(ReceiptVerdict, receipt.verdict);
    this.code = receipt.code ?? null;
    this.coins = receipt.coins ?? null;
    this.payload = new TextDecoder().decode(receipt.payload);
    this.copies = receipt.copies;
    this.firstReceivedAt = toDate(receipt.firstReceivedAt);
    this.lastReceivedAt = toDate(receipt.lastReceivedAt);
  }
}

export class ReceiptPage extends Page<ReceiptReply> {
  @ApiProperty({ type: [ReceiptReply] })
  items!: ReceiptReply[];
}
