import { type Fields, type PlaceOrderRequest, present } from '#libs/contracts';
import { Problem } from '#libs/http';
import type { NewOrder } from './orders.dto.js';

/** One body has the fields of four kinds of purchase, and must name exactly one. */
export function purchaseOf(body: NewOrder): Fields<PlaceOrderRequest>['purchase'] {
  const { quoteId, machineCode, offerId, topUpId, walletCoins } = body;
  const { expectedCoins, expectedBonusCoins, expectedPriceFen } = body;
  const named = [quoteId, offerId, topUpId, walletCoins].filter((field) => field !== undefined);
  if (named.length !== 1 || (quoteId === undefined) === (machineCode === undefined)) {
    throw invalid('Send either quoteId, or machineCode with offerId, topUpId or walletCoins.');
  }
  if (expectedBonusCoins !== undefined && !topUpId) {
    throw invalid('expectedBonusCoins goes with topUpId.');
  }
  if ((expectedCoins ?? expectedPriceFen) && !offerId && !topUpId) {
    throw invalid('expectedCoins and expectedPriceFen go with offerId or topUpId.');
  }

  if (machineCode === undefined) return { case: 'quoteId', value: present(quoteId) };
  const choice = { machineCode, expectedCoins, expectedPriceFen };
  if (offerId) return { case: 'offer', value: { ...choice, offerId } };
  if (topUpId) return { case: 'topUp', value: { ...choice, topUpId, expectedBonusCoins } };
  return { case: 'spend', value: { machineCode, coins: present(walletCoins) } };
}

function invalid(detail: string): Problem {
  return new Problem(400, 'invalid_request', detail);
}
