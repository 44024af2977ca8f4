import type { Transaction } from '#libs/messaging';
import type { Board } from '../boards/board.entity.js';
import type { DeviceCommandSettings } from '../config.js';
import { findNeighbours, insertEntry, keepNewest } from './log.queries.js';
import {
  type Entry,
  isChange,
  lateChanges,
  latestOf,
  type News,
  sightingsIn,
} from './log.rules.js';

/** Logs what the news changes. Needs the board's lock, and the board as it was before the news. */
export async function logNews(
  tx: Transaction,
  board: Board,
  news: News,
  at: Date,
  { boardLogEntries }: DeviceCommandSettings,
): Promise<void> {
  const { imei } = board;
  const changes: Entry[] = [];
  for (const seen of sightingsIn(news, at, board)) {
    const latest = latestOf(seen.kind, board);
    if (latest && latest.at >= at) {
      changes.push(...lateChanges(seen, latest, await findNeighbours(tx, imei, seen)));
    } else if (isChange(seen, board)) {
      changes.push(seen);
    }
  }

  for (const entry of changes) await insertEntry(tx, imei, entry);
  if (changes.length > 0) await keepNewest(tx, imei, boardLogEntries);
}
