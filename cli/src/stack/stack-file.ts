import { rmSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { messageOf } from '#libs/runtime';
import type { Pids, Supervisor } from '../processes/supervisor.js';
import type { Stack } from './stack.js';

/** stack.json exists only while the stack is ready, so programs can wait for it. */
export class StackFile {
  private stack?: Stack;

  constructor(private readonly path: string) {}

  keepCurrent(stack: Stack, supervisor: Supervisor): void {
    this.stack = stack;
    this.write(supervisor.pids());
    supervisor.on('change', (pids) => {
      try {
        this.write(pids);
      } catch (error) {
        console.error(`The pids in ${this.path} are out of date: ${messageOf(error)}`);
      }
    });
  }

  remove(): void {
    this.stack = undefined;
    rmSync(this.path, { force: true });
  }

  private write(pids: Pids): void {
    if (!this.stack) return;
    const text = `${JSON.stringify({ ...this.stack, pids }, undefined, 2)}\n`;
    writeFileAtomic.sync(this.path, text, { mode: 0o600 });
  }
}
