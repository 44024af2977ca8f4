import { once } from 'node:events';

/** Runs the tasks that share a key one after another, and all others at once. */
export class Turns {
  private readonly lastOf = new Map<string, Promise<unknown>>();

  /** Throws when the deadline passes, and then a task that is still waiting never runs. */
  async take<T>(key: string, deadline: AbortSignal, task: () => Promise<T>): Promise<T> {
    const start = (): Promise<T> => {
      deadline.throwIfAborted();
      return task();
    };
    const turn = (this.lastOf.get(key) ?? Promise.resolve()).then(start, start);
    this.lastOf.set(key, turn);
    const leave = (): unknown => this.lastOf.get(key) === turn && this.lastOf.delete(key);
    turn.then(leave, leave);

    const late = once(deadline, 'abort').then(() => Promise.reject(deadline.reason as Error));
    return Promise.race([turn, late]);
  }
}
