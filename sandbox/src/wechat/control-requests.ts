import * as z from 'zod';

const MAX_NOTIFICATION_COPIES = 100;

const copies = z.int().min(0).max(MAX_NOTIFICATION_COPIES);
const payPackage = z.string().startsWith('prepay_id=');
const mchId = z.string().regex(/^\d{1,32}$/, 'must be 1 to 32 digits');

const KeyMode = z.enum(['public_key', 'certificate', 'migrating']);
export type KeyMode = z.infer<typeof KeyMode>;

export const MerchantPath = z.object({ mchId });
export const MerchantBody = z.strictObject({
  appId: z.string().regex(/^[\w-]{1,32}$/, 'must be 1 to 32 letters, digits, _ and -'),
  keyMode: KeyMode.optional(),
});

const MerchantControls = z.strictObject({
  refunds: z.enum(['succeed', 'processing', 'closed', 'abnormal', 'not_enough']),
  refundNotifications: copies,
  shippingManaged: z.boolean(),
});
export type MerchantControls = z.infer<typeof MerchantControls>;

export const MerchantChanges = MerchantControls.extend({ expireTokens: z.boolean() }).partial();
export type MerchantChanges = z.infer<typeof MerchantChanges>;

/** What a mini-program hands to `wx.requestPayment`, which ignores any other field. */
const PayParams = z.object({
  timeStamp: z.string().regex(/^\d{10}$/, 'must be in seconds'),
  nonceStr: z.string().min(1).max(32),
  package: payPackage,
  signType: z.string().regex(/^RSA$/, 'must be RSA'),
  paySign: z.string(),
});
export type PayParams = z.infer<typeof PayParams>;

const PayOptions = z.strictObject({
  couponFen: z.int().min(0).default(0),
  /** The merchant bears the cost of a NOCASH coupon. */
  couponType: z.enum(['CASH', 'NOCASH']).default('CASH'),
  despiteClose: z.boolean().default(false),
  payParams: PayParams.optional(),
});
export type PayOptions = z.input<typeof PayOptions>;

export const PayBody = PayOptions.extend({ package: payPackage, notifications: copies.default(1) });
export type PayBody = z.infer<typeof PayBody>;

export const PaymentQuery = z.object({ package: payPackage });
export const CloseBody = z.strictObject({ package: payPackage });

export const RefundPath = z.object({ outRefundNo: z.string() });
export const RefundSettlement = z.strictObject({
  status: z.enum(['SUCCESS', 'CLOSED', 'ABNORMAL']),
  notifications: copies.optional(),
  /** Needed only when two merchants have used the number. */
  mchId: mchId.optional(),
});
export type RefundSettlement = z.infer<typeof RefundSettlement>;

export const RequestsQuery = z.object({ match: z.string().optional() });
