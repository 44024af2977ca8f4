import { type Refusal, TopUpCompleted } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import type { Order, OrderTerms } from '../orders/order.entity.js';
import { hasTwin, moveOrder } from '../orders/order.queries.js';
import { quantity, type TopUpGoods } from '../orders/order.rules.js';
import { saleOf } from '../orders/sale.js';
import { storeOrder } from '../orders/store-order.js';
import { addLot } from './entry.queries.js';
import { loadOf, lockWallet, openWallet } from './wallet.queries.js';
import { checkRoom } from './wallet.rules.js';

/** The unpaid order keeps its room in the wallet until it is paid or closed. */
export async function placeTopUp(tx: Transaction, terms: OrderTerms): Promise<Refusal | undefined> {
  const added = { coins: terms.ordered, valueFen: terms.amountFen, lots: 1 };
  // Before a wallet is opened, so that a refusal leaves none behind.
  const tooLarge = checkRoom(added);
  if (tooLarge) return tooLarge;

  const wallet = await openWallet(tx, terms);
  if (await hasTwin(tx, terms)) return undefined;
  const refusal = checkRoom(await loadOf(tx, wallet), added);
  if (!refusal) await storeOrder(tx, terms, { walletId: wallet.id });
  return refusal;
}

/** The order is paid and open, and is locked. */
export async function creditTopUp(
  tx: Transaction,
  order: Order,
  { bonusCoins }: TopUpGoods,
): Promise<void> {
  const { orderNo, goods, ordered, amountFen } = order;
  const coins = { paidCoins: ordered - bonusCoins, bonusCoins, valueFen: amountFen };
  await addLot(tx, await lockWallet(tx, order.walletId), 'top_up', coins, { orderNo });

  const finished = await moveOrder(tx, order, {
    fulfilment: 'delivered',
    finishedAt: new Date(),
    delivered: ordered,
    soldFen: amountFen,
    deliveredFen: amountFen,
  });
  tx.record(orderNo, 'wallet_credited', `${quantity(goods, ordered)}, ${bonusCoins} of them bonus`);
  tx.emit(TopUpCompleted, saleOf(finished));
}
