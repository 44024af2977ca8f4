import Table from 'cli-table3';
import colors from 'picocolors';
import { formatYuan } from '#libs/money';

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
  const table = newTable(['Time', 'Service', 'Step', 'Detail'], ['right']);
  for (const { at, service, step, detail } of timeline) {
    table.push([`${Date.parse(at) - startMs} ms`, service, step, detail]);
  }
  return table.toString();
}

function earningsTable({ earnings }: StaffOrder): string {
  if (!earnings?.length) return 'No earnings are known.';
  const table = newTable(['Beneficiary', 'Earned'], ['left', 'right']);
  for (const { name, amountFen } of earnings) table.push([name, formatYuan(amountFen)]);
  return table.toString();
}

function newTable(head: string[], colAligns: Table.HorizontalAlignment[]): Table.Table {
  const style = { head: [], border: [], compact: true };
  return new Table({ head: head.map(colors.bold), colAligns, style });
}
