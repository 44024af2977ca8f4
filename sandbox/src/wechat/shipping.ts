import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { refuse } from './mini-program-error.js';
import type { Payments } from './payments.js';
import type { Payment, Shipment } from './records.js';
import { type Refunds, sumFen } from './refunds.js';

const MAX_ITEM_DESC_CHARACTERS = 120;
// The first report and one correction.
const MAX_UPLOADS = 2;
const CONFIRMED_AFTER_MS = 2 * 24 * 3_600_000;
const COURIER = 1;
const LOGISTICS_TYPES = [COURIER, 2, 3, 4];

const text = z.string().default('');

/** Only the types: each rule on a value has an `errcode` of its own. */
export const ShippingUpload = z.object({
  order_key: z.object({
    order_number_type: z.int(),
    transaction_id: text,
    mchid: text,
    out_trade_no: text,
  }),
  logistics_type: z.int(),
  delivery_mode: z.int(),
  shipping_list: z.array(z.object({ item_desc: text, tracking_no: text, express_company: text })),
  upload_time: text,
  payer: z.object({ openid: z.string() }),
});
type ShippingUpload = z.infer<typeof ShippingUpload>;

const UploadTime = z.iso.datetime({ offset: true });

export class Shipping {
  constructor(
    private readonly payments: Payments,
    private readonly refunds: Refunds,
  ) {}

  upload(appId: string, upload: ShippingUpload): void {
    const shipment = readShipment(upload);
    const payment = this.findPayment(upload.order_key);
    if (!payment?.paid || payment.request.appid !== appId) {
      refuse(10060001, 'This app has no such payment');
    }
    if (upload.payer.openid !== payment.request.payer.openid) {
      refuse(10060031, 'The payment was not made by this openid');
    }
    const refunded = this.refunds.of(payment).filter(({ status }) => status === 'SUCCESS');
    if (sumFen(refunded) === payment.request.amount.total) {
      refuse(10060004, 'The payment has been refunded in full');
    }
    checkCorrection(payment.shipments ?? [], shipment);
    this.payments.addShipment(payment, shipment);
  }

  private findPayment(key: ShippingUpload['order_key']): Payment | undefined {
    const { order_number_type: type, transaction_id, mchid, out_trade_no } = key;
    if (type === 2) {
      if (!transaction_id) refuse(268485195, 'transaction_id must not be empty');
      return this.payments.find(mchid, { transaction_id });
    }
    if (type !== 1) refuse(268485194, 'order_number_type must be 1 or 2');
    if (!mchid) refuse(268485196, 'mchid must not be empty');
    if (!out_trade_no) refuse(268485197, 'out_trade_no must not be empty');
    return this.payments.find(mchid, { out_trade_no });
  }
}

function readShipment(upload: ShippingUpload): Shipment {
  const { logistics_type: logisticsType, delivery_mode: mode } = upload;
  const [parcel, ...others] = upload.shipping_list;
  if (!LOGISTICS_TYPES.includes(logisticsType)) refuse(10060005, 'logistics_type must be 1 to 4');
  if (mode === 2 && logisticsType !== COURIER) refuse(10060006, 'Only a courier delivers in parts');
  if (mode !== 1) refuse(268485224, 'The sandbox takes only delivery_mode 1');
  if (!parcel || others.length > 0) refuse(268485228, 'shipping_list must have one entry');
  if (!parcel.item_desc) refuse(10060008, 'item_desc must not be empty');
  if (Array.from(parcel.item_desc).length > MAX_ITEM_DESC_CHARACTERS) {
    refuse(10060009, `item_desc must be at most ${MAX_ITEM_DESC_CHARACTERS} characters`);
  }
  if (logisticsType === COURIER) {
    if (!parcel.tracking_no) refuse(268485226, 'tracking_no must not be empty');
    if (!parcel.express_company) refuse(268485227, 'express_company must not be empty');
  }
  if (!UploadTime.safeParse(upload.upload_time).success) {
    refuse(268485216, 'upload_time must follow RFC 3339');
  }
  return { logisticsType, parcel, atMs: Date.now() };
}

function checkCorrection(earlier: Shipment[], next: Shipment): void {
  const last = earlier.at(-1);
  if (!last) return;
  if (next.atMs >= last.atMs + CONFIRMED_AFTER_MS) refuse(10060002, 'Delivery is complete');
  if (last.logisticsType === next.logisticsType && isDeepStrictEqual(last.parcel, next.parcel)) {
    refuse(10060023, 'The report is unchanged');
  }
  if (earlier.length >= MAX_UPLOADS) refuse(10060003, 'The one correction has been used');
}
