/** ¥10,000. Far above any sale at a machine, and far below the limit of an `integer` column. */
export const MAX_ORDER_FEN = 1_000_000;

/** The value of `part` out of `whole`, rounded down so that the odd fen stays with the customer. */
export function proRata(amountFen: number, part: number, whole: number): number {
  if (![amountFen, part, whole].every(isCount) || whole === 0 || part > whole) {
    throw new RangeError(`Cannot take ${part} out of ${whole} of ${amountFen} fen`);
  }
  return Number((BigInt(amountFen) * BigInt(part)) / BigInt(whole));
}

const yuan = new Intl.NumberFormat('zh-CN', { style: 'currency', currency: 'CNY' });

export function formatYuan(amountFen: number): string {
  return yuan.format(amountFen / 100);
}

function isCount(value: number): boolean {
  return Number.isSafeInteger(value) && value >= 0;
}
