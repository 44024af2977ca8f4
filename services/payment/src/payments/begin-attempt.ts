import { type PrepayRequest, present, Refusal, toDate } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import { App } from '../merchants/merchant.entity.js';
import { APP_ID, UNKNOWN_APP } from '../merchants/merchant.rules.js';
import { numberOfTry, prepayBody } from '../wechat/requests.rules.js';
import { Attempt } from './payment.entity.js';
import { lockOrOpenPayment } from './payment.queries.js';
import {
  MAX_ATTEMPTS,
  refuseOtherSale,
  refuseUnlessOpen,
  TOO_MANY_ATTEMPTS,
} from './payment.rules.js';

/** The order's pending attempt. It is a new one only if all before it have ended. */
export async function beginAttempt(
  tx: Transaction,
  request: PrepayRequest,
  publicUrl: string,
): Promise<Attempt | Refusal> {
  const { orderNo, tenantId, amountFen, description } = request;
  const { appId, openId } = present(request.customer);
  const app = APP_ID.test(appId) ? await tx.manager.findOneBy(App, { appId }) : null;
  if (!app) return UNKNOWN_APP;
  if (app.tenantId !== tenantId) {
    return Refusal.forbidden('wrong_app', "This mini-program is another operator's.");
  }

  const payment = await lockOrOpenPayment(tx, orderNo, tenantId);
  const ended = refuseUnlessOpen(payment.state);
  if (ended) return ended;

  const earlier = await tx.manager.findBy(Attempt, { orderNo });
  const outTradeNo = numberOfTry(orderNo, earlier.length + 1);
  const sale = { outTradeNo, mchId: app.mchId, appId, openId, amountFen };
  const answer =
    refuseOtherSale(earlier.at(0) ?? sale, sale) ??
    earlier.find(({ state }) => state === 'pending');
  if (answer) return answer;
  if (earlier.length >= MAX_ATTEMPTS) return TOO_MANY_ATTEMPTS;

  const body = prepayBody(sale, { description, expiresAt: toDate(request.expiresAt), publicUrl });
  const blank = { state: 'pending', receivedFen: 0, refundFen: 0 } as const;
  await tx.manager.insert(Attempt, { ...sale, ...blank, orderNo, request: body });
  return tx.manager.findOneByOrFail(Attempt, { outTradeNo });
}
