import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Contender, Sale } from './contender.js';
import { until } from './lifetime.js';
import { COINS, notify, PRICE_FEN } from './notification.js';

/** The operator and three resellers. */
const SHARES = 4;
const SALE_LIMIT_MS = 120_000;
/** Between sales that are timed one at a time, for whatever follows the earnings. */
const PAUSE_MS = 20;

/** Orders for each board in turn. */
export function prepare(contender: Contender, count: number): Promise<Sale[]> {
  const { boards } = contender;
  return contender.prepare(Array.from({ length: count }, (_, n) => boards[n % boards.length]));
}

/**
 * Every board at once, each paid again as soon as its last receipt is acknowledged. Returns the
 * seconds from the first notification until the last earnings are committed.
 */
export async function sellAtOnce(contender: Contender, sales: Sale[]): Promise<number> {
  const lanes = contender.boards.map((board) => sales.filter((sale) => sale.board === board));
  const startMs = performance.now();
  await Promise.all(
    lanes.map(async (lane) => {
      for (const sale of lane) await sell(contender, sale);
    }),
  );
  await earned(contender, sales);
  return (performance.now() - startMs) / 1_000;
}

/** Returns the milliseconds from each notification to its command's arrival at the board. */
export async function sellInTurn(contender: Contender, sales: Sale[]): Promise<number[]> {
  const times = [];
  for (const sale of sales) {
    times.push(await sell(contender, sale));
    await earned(contender, [sale]);
    await sleep(PAUSE_MS);
  }
  return times;
}

async function sell({ name, notifyUrl }: Contender, { orderNo, board, notification }: Sale) {
  let payoutMs = NaN;
  board.paidFor += 1;
  board.once('payout', () => (payoutMs = performance.now()));
  const acknowledged = once(board, 'acknowledged', { signal: AbortSignal.timeout(SALE_LIMIT_MS) });
  const startMs = performance.now();
  await Promise.all([notify(notifyUrl, notification), acknowledged]).catch((cause) => {
    throw new Error(`${name} did not finish ${orderNo}: ${cause.message}`);
  });
  if (Number.isNaN(payoutMs)) throw new Error(`${name} cancelled ${orderNo}`);
  return payoutMs - startMs;
}

/** Asked only after the last acknowledgement, and then only about those still missing. */
export async function earned({ name, database, earnings }: Contender, sales: Sale[]) {
  let missing = sales.map(({ orderNo }) => orderNo);
  const isBooked = async () => {
    const { rows } = await database.query(
      `SELECT asked FROM unnest($1::text[]) AS asked
       WHERE (SELECT true FROM ${earnings} WHERE order_no = asked LIMIT 1) IS NULL`,
      [missing],
    );
    missing = rows.map(({ asked }) => asked);
    return missing.length === 0;
  };
  await until(`${name} to book the earnings`, isBooked, { everyMs: 10 });
}

/** Throws unless each order was paid out once, by the boards' own count, and earned once. */
export async function verify(contender: Contender, sales: Sale[]) {
  const { name, boards, database, earnings } = contender;
  const orderNos = sales.map(({ orderNo }) => orderNo);
  await contender.finish(orderNos);

  for (const { imei, payouts, coinsOut, paidFor } of boards) {
    if (payouts !== paidFor || coinsOut !== paidFor * COINS) {
      const paidOut = `${coinsOut} coins in ${payouts} payouts`;
      throw new Error(`${name}: board ${imei} gave ${paidOut} for ${paidFor} orders of ${COINS}`);
    }
  }
  const { rowCount } = await database.query(
    `SELECT FROM ${earnings} WHERE order_no = ANY($1)
     GROUP BY order_no HAVING count(*) = $2 AND sum(amount_fen) = $3`,
    [orderNos, SHARES, PRICE_FEN],
  );
  if (rowCount !== sales.length) {
    throw new Error(`${name}: ${rowCount} of ${sales.length} orders were earned exactly once`);
  }
}
