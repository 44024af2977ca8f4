import { EventEmitter, once } from 'node:events';
import { Injectable } from '@nestjs/common';

/** Passes on hints that a job waits, and knows which queues have a use for one. */
@Injectable()
export class WakeUps {
  private readonly listeners = new Map<string, () => void>();
  /** Queues that have asked for a job, got none, and not been woken since. */
  private readonly idle = new Set<string>();
  private readonly changes = new EventEmitter().setMaxListeners(0);

  listen(queueName: string, listener: () => void): void {
    this.listeners.set(queueName, listener);
  }

  wake(queueName: string): void {
    this.idle.delete(queueName);
    this.listeners.get(queueName)?.();
  }

  setIdle(queueName: string, idle: boolean): void {
    if (idle) this.idle.add(queueName);
    else this.idle.delete(queueName);
    this.changes.emit('change');
  }

  async untilIdle(queueName: string, signal: AbortSignal): Promise<void> {
    while (!this.idle.has(queueName)) await once(this.changes, 'change', { signal });
  }
}
