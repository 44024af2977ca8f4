import { BadBill, readFen, readText, readTime } from './bill-cells.rules.js';

export interface Row {
  readonly position: number;
  readonly kind: 'payment' | 'refund';
  readonly at: Date;
  readonly appId: string;
  readonly transactionId: string;
  readonly outTradeNo: string;
  readonly outRefundNo?: string;
  readonly refundStatus?: string;
  readonly amountFen: number;
  readonly settledFen: number;
  readonly feeFen: number;
  readonly description: string;
}

/**
 * The amounts that the summary adds up, by their headings in a row and in the summary. Later names
 * are those of the older layout that some merchants still get, which has no separate coupon totals.
 */
const AMOUNTS = {
  total: { row: ['订单金额', '总金额'], summary: ['订单总金额', '总交易额'] },
  settled: { row: ['应结订单金额', '总金额'], summary: ['应结订单总金额', '总交易额'] },
  refundAsked: { row: ['申请退款金额', '退款金额'], summary: ['申请退款总金额', '总退款金额'] },
  refundSettled: { row: ['退款金额'], summary: ['退款总金额', '总退款金额'] },
  fee: { row: ['手续费'], summary: ['手续费总金额'] },
};

type Amount = keyof typeof AMOUNTS;
type Cell = (...headings: string[]) => string;

const ROW_COUNT = '总交易单数';
const KIND_OF = new Map<string, Row['kind']>([
  ['SUCCESS', 'payment'],
  ['REFUND', 'refund'],
  ['REVOKED', 'refund'],
]);

/** Takes a bill line by line: a header, the rows, the summary's header, and the summary. */
export class BillReader {
  private expecting: 'header' | 'row' | 'summary' | 'nothing' = 'header';
  private headings: readonly string[] = [];
  private rows = 0;
  private readonly sums = { total: 0, settled: 0, refundAsked: 0, refundSettled: 0, fee: 0 };

  constructor(private readonly mchId: string) {}

  read(cells: readonly string[]): Row | undefined {
    switch (this.expecting) {
      case 'header':
        if (!cells.includes('交易时间')) throw new BadBill('it does not begin with the header');
        this.headings = cells;
        this.expecting = 'row';
        return undefined;
      case 'row':
        if (cells[0] !== ROW_COUNT) return this.readRow(this.byHeading(cells));
        this.headings = cells;
        this.expecting = 'summary';
        return undefined;
      case 'summary':
        this.checkSummary(this.byHeading(cells));
        this.expecting = 'nothing';
        return undefined;
      case 'nothing':
        throw new BadBill('it goes on after the summary');
    }
  }

  finish(): void {
    if (this.expecting !== 'nothing') throw new BadBill('it ends without a summary');
  }

  private readRow(cell: Cell): Row {
    const kind = KIND_OF.get(cell('交易状态'));
    if (!kind) throw new BadBill(`交易状态 is "${cell('交易状态')}", which is not known`);
    if (cell('商户号') !== this.mchId) throw new BadBill(`it is of merchant ${cell('商户号')}`);
    if (cell('货币种类') !== 'CNY') throw new BadBill(`it is in ${cell('货币种类')}`);

    const fen = (amount: Amount): number => {
      const headings = AMOUNTS[amount].row;
      return readFen(cell(...headings), headings.join(' or '));
    };
    for (const amount of amounts()) this.sums[amount] += fen(amount);
    this.rows += 1;

    const isRefund = kind === 'refund';
    return {
      position: this.rows,
      kind,
      at: readTime(cell('交易时间')),
      appId: cell('公众账号ID'),
      transactionId: cell('微信订单号'),
      outTradeNo: cell('商户订单号'),
      outRefundNo: isRefund ? cell('商户退款单号') : undefined,
      refundStatus: isRefund ? cell('退款状态') : undefined,
      amountFen: fen(isRefund ? 'refundAsked' : 'total'),
      settledFen: fen(isRefund ? 'refundSettled' : 'settled'),
      feeFen: fen('fee'),
      description: readText(cell('商品名称')),
    };
  }

  private checkSummary(cell: Cell): void {
    if (Number(cell(ROW_COUNT)) !== this.rows) {
      throw new BadBill(`${ROW_COUNT} is ${cell(ROW_COUNT)}, but it has ${this.rows} rows`);
    }
    for (const amount of amounts()) {
      const headings = AMOUNTS[amount].summary;
      const name = headings.join(' or ');
      const statedFen = readFen(cell(...headings), name);
      if (statedFen !== this.sums[amount]) {
        throw new BadBill(`${name} is ${statedFen} fen, but the rows have ${this.sums[amount]}`);
      }
    }
  }

  private byHeading(cells: readonly string[]): Cell {
    const { headings } = this;
    if (cells.length !== headings.length) {
      throw new BadBill(`it has ${cells.length} cells under ${headings.length} headings`);
    }
    return (...names) => {
      const text = names
        .map((name) => cells[headings.indexOf(name)])
        .find((found) => found !== undefined);
      if (text === undefined) throw new BadBill(`it has no column ${names.join(' or ')}`);
      // The backtick keeps a spreadsheet from turning a long number into 4.2E+27.
      return text.replace(/^`/, '');
    };
  }
}

function amounts(): Amount[] {
  return Object.keys(AMOUNTS) as Amount[];
}
