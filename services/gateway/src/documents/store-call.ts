import type { CallOptions } from '#libs/messaging';

/** For a call that copies or erases files. A SeaweedFS that has just started holds a copy for 15 s. */
export const STORE_CALL: CallOptions = { timeoutMs: 30_000 };
