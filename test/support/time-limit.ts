/** For each test and hook of the calling file. */
export function setTimeLimit(limitMs: number): void {
  vi.setConfig({ testTimeout: limitMs, hookTimeout: limitMs });
}
