import * as z from 'zod';

function text(maxBytes: number): z.ZodString {
  return z
    .string()
    .min(1)
    .refine((value) => Buffer.byteLength(value) <= maxBytes, `must be at most ${maxBytes} bytes`);
}

const fen = z.int().min(1);

const notifyUrl = z
  .url({ protocol: /^https?$/ })
  .max(255)
  .refine((url) => !url.includes('?'), 'must have no query');

export const OutTradeNo = z
  .string()
  .regex(/^[\w|*-]{6,32}$/, 'must be 6 to 32 digits, letters and _-|*');

export const PrepayRequest = z.object({
  appid: text(32),
  mchid: text(32),
  // Documented as 127 characters, but WeChat counts bytes.
  description: text(127),
  out_trade_no: OutTradeNo,
  time_expire: z.iso
    .datetime({ offset: true, precision: 0, error: 'must look like 2026-12-25T13:29:35+08:00' })
    .refine((time) => !time.endsWith('Z'), 'must end in an offset such as +08:00')
    .optional(),
  attach: text(128).optional(),
  notify_url: notifyUrl,
  amount: z.object({ total: fen, currency: z.literal('CNY').default('CNY') }),
  payer: z.object({ openid: text(128) }),
  settle_info: z.object({ profit_sharing: z.boolean().optional() }).optional(),
});
export type PrepayRequest = z.infer<typeof PrepayRequest>;

export const RefundRequest = z
  .object({
    transaction_id: text(32).optional(),
    out_trade_no: OutTradeNo.optional(),
    out_refund_no: z
      .string()
      .regex(/^[\w|*@-]{1,64}$/, 'must be 1 to 64 digits, letters and _-|*@'),
    reason: text(80).optional(),
    notify_url: notifyUrl.optional(),
    amount: z.object({ refund: fen, total: fen, currency: z.literal('CNY') }),
  })
  .refine(
    (request) => request.transaction_id ?? request.out_trade_no,
    'must have transaction_id or out_trade_no',
  );
export type RefundRequest = z.infer<typeof RefundRequest>;

export const BillRequest = z.object({
  bill_date: z.iso.date('must look like 2026-12-25'),
  bill_type: z.literal('ALL', 'the sandbox issues only ALL').optional(),
  tar_type: z.literal('GZIP').optional(),
});
export type BillRequest = z.infer<typeof BillRequest>;
