/**
 * Aborted by the first signal that asks the process to end. Later ones are ignored: Ctrl-C arrives
 * twice, from the terminal and from npm, and the second must not cut the clean-up short.
 */
export function watchForInterruption(): AbortSignal {
  const interruption = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => interruption.abort(new Error(`Stopped by ${signal}`)));
  }
  return interruption.signal;
}
