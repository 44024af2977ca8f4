import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import type { Bills } from './bills.js';
import { PayError } from './pay-error.js';
import { signerOf } from './pay-protocol.js';
import { certificatesReply, refundReply, transactionReply } from './pay-replies.js';
import { BillRequest, OutTradeNo, PrepayRequest, RefundRequest } from './pay-requests.js';
import type { Payments } from './payments.js';
import type { Refunds } from './refunds.js';
import type { Traffic } from './traffic.js';

const NamesMerchant = z.object({ mchid: z.string() });
const NamesOrder = z.object({ out_trade_no: OutTradeNo });
const NamesTransaction = z.object({ transaction_id: z.string() });
const NamesRefund = z.object({ out_refund_no: z.string() });
const NamesDownload = z.object({ token: z.string() });

interface Parts {
  payments: Payments;
  refunds: Refunds;
  bills: Bills;
  traffic: Traffic;
}

export function addPayRoutes(v3: FastifyInstance, parts: Parts): void {
  const { payments, refunds, bills, traffic } = parts;

  const prepay = (request: FastifyRequest): object => {
    const order = PrepayRequest.parse(request.body);
    ownMchId(request, order);
    return { prepay_id: payments.prepay(signerOf(request), order).prepayId };
  };

  const queryBy =
    (numbers: typeof NamesOrder | typeof NamesTransaction) =>
    (request: FastifyRequest): object => {
      const payment = payments.get(ownMchId(request, request.query), numbers.parse(request.params));
      return transactionReply(payment, refunds.tradeStateOf(payment));
    };

  const close = (request: FastifyRequest, reply: FastifyReply): undefined => {
    payments.close(payments.get(ownMchId(request, request.body), NamesOrder.parse(request.params)));
    void reply.status(204);
  };

  const refund = (request: FastifyRequest): object =>
    refundReply(refunds.accept(signerOf(request), RefundRequest.parse(request.body)));

  const queryRefund = (request: FastifyRequest): object =>
    refundReply(
      refunds.get(signerOf(request).mchId, NamesRefund.parse(request.params).out_refund_no),
    );

  const certificates = (request: FastifyRequest): object => {
    const merchant = signerOf(request);
    if (merchant.keyMode !== 'public_key') return certificatesReply(merchant);
    throw new PayError('RESOURCE_NOT_EXISTS', "The merchant must use WeChat's public key");
  };

  const bill = (request: FastifyRequest): object => {
    const { token, sha1 } = bills.issue(signerOf(request).mchId, BillRequest.parse(request.query));
    const url = `${request.protocol}://${request.host}/v3/billdownload/file?token=${token}`;
    return { hash_type: 'SHA1', hash_value: sha1, download_url: url };
  };

  const download = (request: FastifyRequest, reply: FastifyReply): Buffer => {
    const { token } = NamesDownload.parse(request.query);
    const { file, gzipped } = bills.download(signerOf(request).mchId, token);
    void reply.type(gzipped ? 'application/gzip' : 'text/plain; charset=utf-8');
    return file;
  };

  const order = '/pay/transactions/out-trade-no/:out_trade_no';
  v3.post('/pay/transactions/jsapi', traffic.route('prepay', prepay));
  v3.get(order, traffic.route('query', queryBy(NamesOrder)));
  v3.get('/pay/transactions/id/:transaction_id', traffic.route('query', queryBy(NamesTransaction)));
  v3.post(`${order}/close`, traffic.route('close', close));
  v3.post('/refund/domestic/refunds', traffic.route('refund', refund));
  v3.get('/refund/domestic/refunds/:out_refund_no', traffic.route('refund_query', queryRefund));
  v3.get('/certificates', traffic.route('certificates', certificates));
  v3.get('/bill/tradebill', traffic.route('bill', bill));
  v3.get('/billdownload/file', traffic.route('bill_download', download));
}

function ownMchId(request: FastifyRequest, fields: unknown): string {
  const { mchid } = NamesMerchant.parse(fields);
  if (mchid !== signerOf(request).mchId) {
    throw new PayError('PARAM_ERROR', 'mchid: must be the merchant who signed the request');
  }
  return mchid;
}
