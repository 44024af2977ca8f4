import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import colors from 'picocolors';
import type { Supervisor } from '../processes/supervisor.js';

const NOTICE_SECONDS = 5;

export interface Firmware {
  command: string[];
  cwd: string;
}

export interface Payout {
  start(): Promise<void>;
  /** Resolves once the board has read the command. */
  underWay(): Promise<unknown>;
}

export interface PowerSwitch {
  /** Has the board switched off and on, during the payout if there is one. */
  cycle(payout?: Payout): Promise<void>;
}

/** Runs the firmware as a child, for which SIGKILL is a power cut. */
export function processSwitch(
  supervisor: Supervisor,
  { command: [command = '', ...args], cwd }: Firmware,
  login: Record<string, string>,
  home: string,
): PowerSwitch & { start(): Promise<void> } {
  const name = 'firmware';
  const env = { ...login, BOARD_DIR: join(home, 'flash') };
  return {
    async start() {
      await mkdir(env.BOARD_DIR);
      await supervisor.start({ name, command, args, cwd, env, stopSignal: 'SIGKILL' });
    },
    async cycle(payout) {
      await payout?.start();
      await payout?.underWay();
      await supervisor.restartChild(name);
    },
  };
}

export function handSwitch(signal: AbortSignal): PowerSwitch {
  const ask = (text: string): void => console.log(colors.bold(`>>> ${text}`));
  return {
    async cycle(payout) {
      if (!payout) {
        ask('Switch the board off and on again now.');
        return;
      }
      ask(`A payout starts in ${NOTICE_SECONDS} s. Switch off at its first coin, then on again.`);
      await sleep(NOTICE_SECONDS * 1_000, undefined, { signal });
      await payout.start();
    },
  };
}
