// The decisions that board firmware must make, apart from MQTT, storage and the motor.

const ACKNOWLEDGED_KEPT = 64;

export type BoardState = 'ready' | 'empty' | 'jam' | 'fault';
export type ReceiptCode = 'ok' | 'empty' | 'jam' | 'fault' | 'cancelled' | 'unknown';

export type DownMessage =
  | { t: 'dispense'; id: string; n: number; journal: string }
  | { t: 'cancel'; id: string; journal: string }
  | { t: 'ack'; id: string };

export interface Entry {
  id: string;
  code: ReceiptCode | 'running';
  asked: number;
  counted: number;
  acknowledged: boolean;
  /** Device time at which the command arrived, in seconds. */
  ts: number;
}

export interface Journal {
  id: string;
  /** In order of last change. */
  entries: Entry[];
}

/** The journal must be stored before the answer is sent or the motor moves. */
export interface Reaction {
  journal: Journal;
  answer?: Entry;
}

export function react(journal: Journal, message: DownMessage, ts: number): Reaction {
  const known = journal.entries.find(({ id }) => id === message.id);
  if (known?.code === 'running') return { journal };
  if (message.t === 'ack') return { journal: known ? acknowledge(journal, known) : journal };
  if (known) return { journal, answer: known };

  const fresh = { id: message.id, asked: 0, counted: 0, acknowledged: false, ts };
  // The record that could say whether this command ran has been wiped.
  if (message.journal !== journal.id) return conclude(journal, { ...fresh, code: 'unknown' });
  if (message.t === 'cancel') return conclude(journal, { ...fresh, code: 'cancelled' });
  // There is one motor. Nothing is stored, so the platform's next resend can still run.
  if (runningEntry(journal)) return { journal };
  return { journal: record(journal, { ...fresh, code: 'running', asked: message.n }) };
}

/** Whether the running command drops another coin, or how it ends. */
export function nextMove(
  entry: Entry,
  state: BoardState,
  jamAfter: number | null,
): 'drop' | 'ok' | Exclude<BoardState, 'ready'> {
  if (entry.counted >= entry.asked) return 'ok';
  if (state !== 'ready') return state;
  return jamAfter !== null && entry.counted >= jamAfter ? 'jam' : 'drop';
}

/** A coin may have dropped without being counted, so an interrupted command is never resumed. */
export function afterPowerLoss(journal: Journal): Journal {
  const interrupted = runningEntry(journal);
  return interrupted ? record(journal, { ...interrupted, code: 'unknown' }) : journal;
}

export function runningEntry(journal: Journal): Entry | undefined {
  return journal.entries.find(({ code }) => code === 'running');
}

export function unacknowledged(journal: Journal): Entry[] {
  return journal.entries.filter((entry) => entry.code !== 'running' && !entry.acknowledged);
}

export function record(journal: Journal, entry: Entry): Journal {
  return { ...journal, entries: [...journal.entries.filter(({ id }) => id !== entry.id), entry] };
}

function conclude(journal: Journal, entry: Entry): Reaction {
  return { journal: record(journal, entry), answer: entry };
}

function acknowledge(journal: Journal, entry: Entry): Journal {
  if (entry.acknowledged) return journal;
  const { entries } = record(journal, { ...entry, acknowledged: true });
  const forgotten = entries.filter((other) => other.acknowledged).slice(0, -ACKNOWLEDGED_KEPT);
  return { ...journal, entries: entries.filter((other) => !forgotten.includes(other)) };
}
