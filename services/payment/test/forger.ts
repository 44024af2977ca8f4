import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { Merchants } from '../../../sandbox/src/wechat/merchants.js';
import { encrypt, signatureHeaders } from '../../../sandbox/src/wechat/signatures.js';
import type { Fault } from './wire.js';

export const MCH_ID = '1900000001';
export const APP_ID = 'wx0000000000000001';

/** Says, with the sandbox's keys, what the sandbox itself would never say. */
export class Forger {
  /** Where the sandbox keeps its records. */
  protected dir!: string;

  /** A notification that the sandbox would not send, sealed with a merchant's real keys. */
  notice(eventType: string, resource: object, mchId = MCH_ID) {
    const merchant = this.merchants().get(mchId);
    const envelope = {
      event_type: eventType,
      resource: encrypt(merchant, '', JSON.stringify(resource)),
    };
    const body = JSON.stringify(envelope, null, '\t ');
    return { mchId, body, headers: this.sign(body, mchId) };
  }

  paidNotice(outTradeNo: string, changes: object = {}, mchId = MCH_ID) {
    const trade = {
      mchid: mchId,
      appid: APP_ID,
      out_trade_no: outTradeNo,
      transaction_id: `42${randomInt(2 ** 47)}`,
      trade_state: 'SUCCESS',
      success_time: '2026-12-25T13:29:35+08:00',
      amount: { total: 1000, payer_total: 1000, currency: 'CNY' },
      ...changes,
    };
    return this.notice('TRANSACTION.SUCCESS', trade, mchId);
  }

  refundNotice(orderNo: string, status: string, changes: object = {}) {
    return this.notice(`REFUND.${status}`, {
      mchid: MCH_ID,
      out_trade_no: orderNo,
      out_refund_no: `${orderNo}R1`,
      refund_id: '500001',
      refund_status: status,
      amount: { total: 1000, refund: 300 },
      ...changes,
    });
  }

  /** Changes fields of the sandbox's reply, and signs it again. */
  rewrite(changes: object): Fault {
    return async (forward) => {
      const reply = await forward();
      const body = JSON.stringify({ ...JSON.parse(String(reply.body)), ...changes });
      return { ...reply, body, headers: this.sign(body) };
    };
  }

  sign(body: string, mchId = MCH_ID): Record<string, string> {
    const merchants = this.merchants();
    const merchant = merchants.get(mchId);
    return signatureHeaders(merchants, merchant, body, merchant.wechatKeyId);
  }

  private merchants(): Merchants {
    return new Merchants(join(this.dir, 'wechat'));
  }
}
