import Table from 'cli-table3';
import colors from 'picocolors';
import { formatYuan } from '#libs/money';

const MIN_DETAIL_WIDTH = 20;

/** The part of the staff API's order that the demo shows. */
export interface StaffOrder {
  readonly orderNo: string;
  readonly payment: string;
  readonly fulfilment: string;
  readonly amountFen: number;
  readonly ordered: number;
  readonly delivered: number;
  readonly timeline: readonly { at: string; service: string; step: string; detail: string }[];
  /** Missing while `settlement` does not answer. */
  readonly earnings?: readonly { name: string; amountFen: number }[] | null;
}

export interface Purchase {
  readonly title: string;
  readonly order: StaffOrder;
  /** How much really came out, and of what. */
  readonly counted: number;
  readonly seen: string;
}

export function wasDelivered({ order, counted }: Purchase): boolean {
  return order.fulfilment === 'delivered' && counted === order.ordered;
}

export function describePurchase(purchase: Purchase): string {
  const { title, order, counted, seen } = purchase;
  const summary = `${order.orderNo}, ${formatYuan(order.amountFen)}: ${order.payment}, ${order.fulfilment}`;
  return [
    `${colors.bold(title)} order ${summary}`,
    timelineTable(order),
    earningsTable(order),
    wasDelivered(purchase)
      ? colors.green(`✔ ${counted} ${seen}`)
      : colors.red(`✖ ${counted} ${seen}`),
  ].join('\n');
}

function timelineTable({ timeline }: StaffOrder): string {
  const startMs = Date.parse(timeline[0]?.at ?? '');
  const rows = timeline.map(({ at, service, step, detail }) => [
    `${Date.parse(at) - startMs} ms`,
    service,
    step,
    detail,
  ]);
  const draw = (detailWidth: number | null): Table.Table => {
    const table = newTable(['Time', 'Service', 'Step', 'Detail'], {
      colAligns: ['right'],
      colWidths: [null, null, null, detailWidth],
      wordWrap: true,
    });
    table.push(...rows);
    return table;
  };

  const excess = draw(null).width - (process.stdout.isTTY ? process.stdout.columns : Infinity);
  if (excess <= 0) return draw(null).toString();
  const fullWidth = Math.max(...timeline.map(({ detail }) => detail.length)) + 2;
  return draw(Math.max(fullWidth - excess, MIN_DETAIL_WIDTH)).toString();
}

function earningsTable({ earnings }: StaffOrder): string {
  if (!earnings?.length) return 'No earnings are known.';
  const table = newTable(['Beneficiary', 'Earned'], { colAligns: ['left', 'right'] });
  for (const { name, amountFen } of earnings) table.push([name, formatYuan(amountFen)]);
  return table.toString();
}

function newTable(head: string[], layout: Table.TableConstructorOptions): Table.Table {
  const style = { head: [], border: [], compact: true };
  return new Table({ head: head.map(colors.bold), style, ...layout });
}
