import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { PayError } from './pay-error.js';
import { signerOf } from './pay-protocol.js';
import { OutTradeNo, PrepayRequest, RefundRequest } from './pay-requests.js';
import { refundReply, transactionReply } from './pay-replies.js';
import type { Payments } from './payments.js';
import type { Payment } from './records.js';
import type { Refunds } from './refunds.js';

const NamesMerchant = z.object({ mchid: z.string() });
const NamesOrder = z.object({ out_trade_no: OutTradeNo });

export function addPayRoutes(v3: FastifyInstance, payments: Payments, refunds: Refunds): void {
  const describe = (payment: Payment): object =>
    transactionReply(payment, refunds.tradeStateOf(payment));

  v3.post('/pay/transactions/jsapi', (request) => {
    const order = PrepayRequest.parse(request.body);
    ownMchId(request, order);
    return { prepay_id: payments.prepay(signerOf(request), order).prepayId };
  });

  v3.get('/pay/transactions/out-trade-no/:out_trade_no', (request) =>
    describe(payments.get(ownMchId(request, request.query), NamesOrder.parse(request.params))),
  );

  v3.get<{ Params: { transaction_id: string } }>(
    '/pay/transactions/id/:transaction_id',
    (request) => describe(payments.get(ownMchId(request, request.query), request.params)),
  );

  v3.post('/pay/transactions/out-trade-no/:out_trade_no/close', (request, reply) => {
    payments.close(payments.get(ownMchId(request, request.body), NamesOrder.parse(request.params)));
    return reply.status(204).send();
  });

  v3.post('/refund/domestic/refunds', (request) =>
    refundReply(refunds.accept(signerOf(request).mchId, RefundRequest.parse(request.body))),
  );

  v3.get<{ Params: { no: string } }>('/refund/domestic/refunds/:no', (request) =>
    refundReply(refunds.get(signerOf(request).mchId, request.params.no)),
  );
}

function ownMchId(request: FastifyRequest, fields: unknown): string {
  const { mchid } = NamesMerchant.parse(fields);
  if (mchid !== signerOf(request).mchId) {
    throw new PayError('PARAM_ERROR', 'mchid: must be the merchant who signed the request');
  }
  return mchid;
}
