import { IsNull } from 'typeorm';
import type { Transaction } from '#libs/messaging';
import { Command } from '../commands/command.entity.js';
import { announceDoubt } from '../commands/outcomes.js';

const REASON = 'It dates from before a restore, and may have been paid out since the backup.';

export async function holdOpenCommands(tx: Transaction): Promise<string> {
  const open = await tx.manager.findBy(Command, { releasedAt: IsNull() });
  for (const command of open) await holdRestored(tx, command);
  return `Coin commands stopped: ${open.length}.`;
}

/**
 * No `dispense` follows, since a board forgets old ids. One that is known to have gone out gets
 * `cancel`, which draws the board's answer. Any other lacks the journal for that, and frees its board.
 */
export async function holdRestored(tx: Transaction, command: Command): Promise<void> {
  const now = (): string => 'now()';
  const next = command.sends > 0 ? { dueAt: now } : { dueAt: null, releasedAt: now };
  await tx.manager.update(Command, { id: command.id }, { state: 'manual_review', ...next });
  tx.record(command.orderNo, 'command_restored', REASON);
  await announceDoubt(tx, command, { reason: REASON, atLeast: 0, ended: false });
}
