/** The tasks that have started and not ended. A task handles its own errors. */
export class InFlight {
  private count = 0;
  private readonly waiters: (() => void)[] = [];

  get size(): number {
    return this.count;
  }

  add(task: Promise<void>): void {
    this.count += 1;
    void task.finally(() => {
      this.count -= 1;
      for (const resume of this.waiters.splice(0)) resume();
    });
  }

  async untilBelow(limit: number): Promise<void> {
    while (this.count >= limit) await new Promise<void>((resume) => this.waiters.push(resume));
  }

  async untilIdle(): Promise<void> {
    await this.untilBelow(1);
  }
}
