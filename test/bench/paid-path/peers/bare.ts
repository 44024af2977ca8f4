// The least that a sale can be: two commits and two messages. A crash between them loses the order.
import { bookEarnings, connectToBoards, markPaid, receivePayments } from './shop.js';

const dispense = await connectToBoards(bookEarnings);

await receivePayments(async (trade) => {
  const order = await markPaid(trade);
  if (order) await dispense(order.imei, trade.out_trade_no, order.coins);
});
