import { ApiProperty } from '@nestjs/swagger';
import { Matches } from 'class-validator';
import {
  EarningGroup,
  type LedgerLine,
  type LineSale,
  MAX_DAYS_SUMMED,
  type NameOf,
  namesOf,
  type ResellerSum,
  type SalesSum,
  toDate,
  type TopUpReceipt,
  type ViewMonthResponse,
} from '#libs/contracts';
import { ChoiceField, TextField } from '#libs/http';
import { SERIAL_ID } from '../id.rules.js';
import { Page, PageQuery } from '../paging.js';
import { Heading } from './months.dto.js';
import { FenProperty, NullableText } from './properties.js';
import { countEntries, ResellerSumReply, SalesSumReply } from './sums.dto.js';

export class FormatQuery {
  @ChoiceField(['json', 'xlsx', 'csv'], { optional: true, description: 'json by default.' })
  format: 'json' | 'xlsx' | 'csv' = 'json';

  @ChoiceField(['all', 'none'], {
    optional: true,
    description: 'Whether a file has the lines after its summaries. all by default.',
  })
  lines: 'all' | 'none' = 'all';
}

export class LinesQuery extends PageQuery {
  @Matches(SERIAL_ID, { message: 'asOf must be that of a report or a statement' })
  @TextField(18, { optional: true, description: "From an open month's report or statement." })
  asOf?: string;
}

export class EarningsQuery extends PageQuery {
  @TextField(10, { example: '2026-01-01' })
  from!: string;

  @TextField(10, { description: `Included. At most ${MAX_DAYS_SUMMED} days in all.` })
  to!: string;

  @ChoiceField(namesOf(EarningGroup), { optional: true, description: 'day by default.' })
  by: NameOf<typeof EarningGroup> = 'day';

  @TextField(64, { optional: true })
  storeId?: string;

  @TextField(64, { optional: true, description: 'A reseller\'s id, or "operator".' })
  beneficiary?: string;
}

export class EarningsPage extends Page<SalesSumReply> {
  @ApiProperty({ type: [SalesSumReply] })
  items!: SalesSumReply[];
}

export class ResellerStatement extends Heading {
  @ApiProperty()
  readonly reseller: ResellerSumReply;

  @ApiProperty({ type: [SalesSumReply], description: "The reseller's part of each store's sales." })
  readonly stores: SalesSumReply[];

  constructor(viewed: ViewMonthResponse, reseller: ResellerSum, stores: SalesSum[]) {
    super(viewed, reseller.entries);
    this.reseller = new ResellerSumReply(reseller);
    this.stores = stores.map((sum) => new SalesSumReply(sum));
  }
}

export class StoreStatement extends Heading {
  @ApiProperty()
  readonly store: SalesSumReply;

  @ApiProperty({ type: [SalesSumReply] })
  readonly beneficiaries: SalesSumReply[];

  constructor(viewed: ViewMonthResponse, store: SalesSum, beneficiaries: SalesSum[]) {
    super(viewed, countEntries(beneficiaries));
    this.store = new SalesSumReply(store);
    this.beneficiaries = beneficiaries.map((sum) => new SalesSumReply(sum));
  }
}

class TopUpReceiptReply {
  @ApiProperty()
  readonly orderNo: string;

  @ApiProperty({ description: "WeChat's number, which is on the customer's receipt." })
  readonly transactionId: string;

  @FenProperty("Its part of the sale's value.")
  readonly valueFen: number;

  constructor(topUp: TopUpReceipt) {
    this.orderNo = topUp.orderNo;
    this.transactionId = topUp.transactionId;
    this.valueFen = topUp.valueFen;
  }
}

class LineSaleReply {
  @ApiProperty({ enum: ['wechat', 'wallet'] })
  readonly paidWith: string;

  @NullableText("WeChat's number, which is on the customer's receipt.")
  readonly transactionId: string | null;

  @ApiProperty({ type: [TopUpReceiptReply], description: "The top-ups that paid a wallet's sale." })
  readonly topUps: TopUpReceiptReply[];

  @ApiProperty()
  readonly storeId: string;

  @ApiProperty()
  readonly storeName: string;

  @ApiProperty()
  readonly machineId: string;

  @ApiProperty()
  readonly machineName: string;

  @ApiProperty({ example: 'print' })
  readonly earningType: string;

  @FenProperty("The sale's value before any reversal.")
  readonly valueFen: number;

  @NullableText()
  readonly beneficiaryName: string | null;

  @ApiProperty({ type: 'integer', nullable: true, description: 'The share, in 10,000ths.' })
  readonly bps: number | null;

  constructor(sale: LineSale) {
    this.paidWith = sale.transactionId === undefined ? 'wallet' : 'wechat';
    this.transactionId = sale.transactionId ?? null;
    this.topUps = sale.topUps.map((topUp) => new TopUpReceiptReply(topUp));
    this.storeId = sale.storeId;
    this.storeName = sale.storeName;
    this.machineId = sale.machineId;
    this.machineName = sale.machineName;
    this.earningType = sale.earningType;
    this.valueFen = sale.deliveredFen;
    this.beneficiaryName = sale.beneficiaryName ?? null;
    this.bps = sale.bps ?? null;
  }
}

export class LineReply {
  @ApiProperty()
  readonly id: string;

  @ApiProperty({ description: 'When it happened. For a payout, the start of the day.' })
  readonly at: Date;

  @ApiProperty({ description: 'In which it is booked: a later one, if its own was closed.' })
  readonly month: string;

  @ApiProperty({ example: 'earning' })
  readonly kind: string;

  @ApiProperty({ description: 'The entries of one kind and ref are one posting.' })
  readonly ref: string;

  @NullableText()
  readonly orderNo: string | null;

  @ApiProperty()
  readonly account: string;

  @NullableText("A reseller's or a wallet's id.")
  readonly party: string | null;

  @FenProperty(
    "On a statement, positive in the beneficiary's favour. In a month's journal, a debit is positive.",
  )
  readonly amountFen: number;

  @ApiProperty({ type: LineSaleReply, nullable: true })
  readonly sale: LineSaleReply | null;

  @NullableText("A correction's reason, or a payout's bank reference.")
  readonly note: string | null;

  constructor(line: LedgerLine, positive: 'debit' | 'credit') {
    this.id = line.id;
    this.at = toDate(line.at);
    this.month = line.month;
    this.kind = line.kind;
    this.ref = line.ref;
    this.orderNo = line.orderNo ?? null;
    this.account = line.account;
    this.party = line.party ?? null;
    this.amountFen = Number(positive === 'debit' ? line.amountFen : -line.amountFen);
    this.sale = line.sale ? new LineSaleReply(line.sale) : null;
    this.note = line.note ?? null;
  }
}

export class LinePage extends Page<LineReply> {
  @ApiProperty({ type: [LineReply] })
  items!: LineReply[];
}
