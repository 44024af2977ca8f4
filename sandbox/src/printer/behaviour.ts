import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** How a sandbox printer works. The engine reads it again before every impression. */
export interface Behaviour {
  /** How long each impression takes. */
  impressionMs?: number;
  /** Aborts a job that has made this many impressions and has more to make. */
  abortAfterImpressions?: number;
  /** Stalls a job at this many impressions, until the behaviour is changed. */
  holdAfterImpressions?: number;
  /** The same, and meanwhile the printer says that its tray is empty. */
  emptyAfterImpressions?: number;
  /** The same, and meanwhile the printer says that its paper is jammed. */
  jamAfterImpressions?: number;
}

const FILE = 'behaviour.json';

export function readBehaviour(printerDir: string): Behaviour {
  const file = join(printerDir, FILE);
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Behaviour) : {};
}

export function writeBehaviour(printerDir: string, behaviour: Behaviour): void {
  const file = join(printerDir, FILE);
  writeFileSync(`${file}.new`, JSON.stringify(behaviour));
  renameSync(`${file}.new`, file);
}
