export function later(time: Date, durationMs: number): Date {
  return new Date(time.getTime() + durationMs);
}

export function earlier(one: Date, other: Date): Date {
  return one < other ? one : other;
}

export function remainingMs(deadline: Date | null, now: Date): number {
  return Math.max((deadline ?? now).getTime() - now.getTime(), 0);
}
