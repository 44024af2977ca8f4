/** Runs the tasks that share a key one after another, and all others at once. */
export class Turns {
  private readonly lastOf = new Map<string, Promise<unknown>>();

  async take<T>(key: string, task: () => Promise<T>): Promise<T> {
    const turn = (this.lastOf.get(key) ?? Promise.resolve()).then(task, task);
    this.lastOf.set(key, turn);
    try {
      return await turn;
    } finally {
      if (this.lastOf.get(key) === turn) this.lastOf.delete(key);
    }
  }
}
