// The business that a fault run sets up, and the deadlines that it shortens.

export const STORES = ['north', 'east', 'south'];

const spread = (name: string, count: number) =>
  Array.from({ length: count }, (_, index) => ({
    id: `${name}-${index + 1}`,
    store: STORES[index % STORES.length],
  }));

export const PRINTERS = spread('printer', 9);
export const BOARDS = spread('arcade', 20);

/** The larger two do not divide evenly, so a short payout has to be rounded. */
export const OFFERS = [
  { id: 'small', coins: 2, priceFen: 200 },
  { id: 'medium', coins: 7, priceFen: 600 },
  { id: 'large', coins: 12, priceFen: 1_000 },
];

/** Slow enough for a fault to land in the middle of a payout or a print. */
export const COIN_MS = 20;
export const SIDE_MS = 200;

export const PLATFORM_SETTINGS = {
  RATE_LIMIT_PER_MINUTE: '100000',
  EVENT_ACK_WAIT_MS: '4000',
  OUTBOX_CONFIRM_MS: '2000',
  WECHAT_POLL_MIN_MS: '2000',
  WECHAT_POLL_MAX_MS: '5000',
  WECHAT_REFUND_GAP_MS: '1500',
  COMMAND_RETRY_MS: '1000',
  COMMAND_REVIEW_MS: '5000',
  PRINT_LEASE_MS: '8000',
  PRINT_GRANT_MS: '5000',
  PRINT_SILENCE_MS: '5000',
  RECONCILE_NOTICE_MS: '0',
};

export const AGENT_SETTINGS = {
  LINK_RETRY_MAX_MS: '2000',
  LEASE_POLL_MS: '3000',
  PROGRESS_REPORT_MS: '2000',
};

export const PAYOUT_POLICY = { waitSeconds: 30, receiptLimitSeconds: 86_400, onFailure: 'refund' };
export const PRINT_POLICY = { waitSeconds: 60, maxAttempts: 3, reassignAfterSeconds: 120 };
