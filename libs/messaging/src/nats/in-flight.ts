/** The tasks that have started and not ended. A task handles its own errors. */
export class InFlight {
  private readonly tasks = new Set<Promise<void>>();

  get size(): number {
    return this.tasks.size;
  }

  add(task: Promise<void>): void {
    const tracked = task.finally(() => this.tasks.delete(tracked));
    this.tasks.add(tracked);
  }

  async untilBelow(limit: number): Promise<void> {
    while (this.tasks.size >= limit) await Promise.race(this.tasks);
  }

  async untilIdle(): Promise<void> {
    await this.untilBelow(1);
  }
}
