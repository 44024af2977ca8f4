export const ANSWERS = ['yes', 'no', 'partly', 'unknown', 'not_yet', 'not_applicable'] as const;

/** What an answer can rest on. docs/staff-orders.md says what each means. */
export const BASES = [
  'service_silent',
  'awaiting_payment',
  'never_paid',
  'wechat_payment',
  'wallet_coins',
  'payment_disputed',
  'top_up',
  'paid_too_late',
  'awaiting_dispatch',
  'never_sent',
  'command_sent',
  'send_unconfirmed',
  'job_released',
  'job_submitted',
  'earlier_round',
  'awaiting_device',
  'board_receipt',
  'printer_count',
  'spooler_word',
  'printer_report',
  'device_uncertain',
  'device_contradicts',
  'staff_finding',
  'restored',
  'order_open',
  'booking_pending',
  'refund_owed',
  'all_refunded',
  'earnings_booked',
] as const;

export interface Finding {
  readonly answer: (typeof ANSWERS)[number];
  readonly basis: (typeof BASES)[number];
  /** When what it rests on happened. */
  readonly at: Date | null;
}

export const SILENT = finding('unknown', 'service_silent');

export function finding(
  answer: Finding['answer'],
  basis: Finding['basis'],
  at?: Date | null,
): Finding {
  return { answer, basis, at: at ?? null };
}
