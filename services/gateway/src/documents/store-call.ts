import type { CallOptions } from '#libs/messaging';

/** For a call that waits for the file store. A new SeaweedFS holds a copy for up to 15 s. */
export const STORE_CALL: CallOptions = { timeoutMs: 30_000 };
