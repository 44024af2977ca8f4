import { clockOf } from '#libs/contracts';

export const CURRENCY = 'CNY';

/** Documented as 127 characters, but WeChat counts bytes. */
const MAX_DESCRIPTION_BYTES = 127;
const MAX_REASON_BYTES = 80;

/** Emoji with the marks that join them, and all else that takes four bytes in UTF-8. */
const UNSENDABLE =
  /\p{Extended_Pictographic}|\u200d|\ufe0f|\u20e3|\p{Surrogate}|[\u{10000}-\u{10ffff}]/gu;

export interface PrepayBody {
  readonly appid: string;
  readonly mchid: string;
  readonly description: string;
  readonly out_trade_no: string;
  readonly time_expire: string;
  readonly notify_url: string;
  readonly amount: { readonly total: number; readonly currency: string };
  readonly payer: { readonly openid: string };
}

export interface RefundBody {
  readonly out_trade_no: string;
  readonly out_refund_no: string;
  readonly reason?: string;
  readonly notify_url: string;
  readonly amount: { readonly refund: number; readonly total: number; readonly currency: string };
}

export interface Sale {
  readonly outTradeNo: string;
  readonly mchId: string;
  readonly appId: string;
  readonly openId: string;
  readonly amountFen: number;
}

/** WeChat takes a closed number no more, so the next try is `<number>-2`. Our own have no hyphen. */
export function numberOfTry(firstNo: string, nth: number): string {
  return nth === 1 ? firstNo : `${firstNo}-${nth}`;
}

export function firstNumberOf(number: string): string {
  return number.replace(/-\d+$/, '');
}

export const NOTIFICATIONS_PATH = 'v1/wechat-pay/notifications';

export function prepayBody(
  sale: Sale,
  terms: { description: string; expiresAt: Date; publicUrl: string },
): PrepayBody {
  return {
    appid: sale.appId,
    mchid: sale.mchId,
    description: fitText(terms.description, MAX_DESCRIPTION_BYTES) || sale.outTradeNo,
    out_trade_no: sale.outTradeNo,
    time_expire: beijingTime(terms.expiresAt),
    notify_url: notifyUrl(terms.publicUrl, sale.mchId),
    amount: { total: sale.amountFen, currency: CURRENCY },
    payer: { openid: sale.openId },
  };
}

export function refundBody(
  paid: { outTradeNo: string; mchId: string; totalFen: number; currency: string },
  terms: { outRefundNo: string; amountFen: number; reason: string; publicUrl: string },
): RefundBody {
  return {
    out_trade_no: paid.outTradeNo,
    out_refund_no: terms.outRefundNo,
    reason: fitText(terms.reason, MAX_REASON_BYTES) || undefined,
    notify_url: notifyUrl(terms.publicUrl, paid.mchId),
    amount: { refund: terms.amountFen, total: paid.totalFen, currency: paid.currency },
  };
}

/** One line that WeChat accepts, cut between characters. It may be empty. */
export function fitText(text: string, maxBytes: number): string {
  const line = text
    .replace(UNSENDABLE, '')
    .replace(/[\p{Control} ]+/gu, ' ')
    .trim();
  const { read } = new TextEncoder().encodeInto(line, new Uint8Array(maxBytes));
  return line.slice(0, read).trimEnd();
}

/** WeChat takes neither `Z` nor milliseconds. */
export function beijingTime(time: Date): string {
  return `${clockOf(time)}+08:00`;
}

function notifyUrl(publicUrl: string, mchId: string): string {
  return `${publicUrl.replace(/\/+$/, '')}/${NOTIFICATIONS_PATH}/${mchId}`;
}
