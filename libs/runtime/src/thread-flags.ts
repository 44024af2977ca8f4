/**
 * For a worker thread, which must not load an ES module: `cli/pack/bundle-threads.js` says why.
 * Without this, `require` prefers the ES build that some packages offer, as three under exceljs do.
 */
export const THREAD_FLAGS: readonly string[] = ['--no-experimental-require-module'];
