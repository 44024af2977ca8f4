import { join } from 'node:path';
import { RecordStore } from '../record-store.js';
import { blankJournal, type BoardControls, Memory, MotorRun } from './board-memory.js';
import {
  afterPowerLoss,
  type DownMessage,
  type Entry,
  nextMove,
  react,
  record,
  runningEntry,
  unacknowledged,
} from './board.rules.js';
import { readDownMessage } from './down-message.js';
import { type BoardLogin, Modem } from './modem.js';

const STATUS_MS = 60_000;
const RECEIPT_REPEAT_MS = 2000;

export interface BoardOptions extends BoardLogin {
  /** Holds the journal, the payouts and the controls. */
  dir: string;
  tap?: BoardTap;
}

/** Watches a board at work, and can lose messages on their way. */
export interface BoardTap {
  connected(): void;
  /** The link broke, or an attempt to make it failed. */
  disconnected(cause: Error): void;
  /** `message` is missing if the board will ignore the payload. Returns false to lose it. */
  hears(payload: Buffer, message?: DownMessage): boolean;
  /** Returns false to lose the message. */
  says(message: UpMessage): boolean;
  /** A coin has dropped, and its count is stored. */
  dropped(entry: Entry): void;
}

type UpMessage = { t: 'hello' | 'status' | 'receipt' } & Record<string, unknown>;

/** One run of the motor. A command that ran twice would show twice. */
export interface Payout {
  id: string;
  coins: number;
}

export interface BoardView extends BoardControls {
  imei: string;
  connected: boolean;
  lastError?: string;
  journal: string;
  /** Ids of the receipts that it is still repeating. */
  unacknowledged: string[];
  out: number;
  payouts: Payout[];
}

/** An arcade board that follows version 1 of the board protocol. It starts connecting at once. */
export class SimulatedBoard {
  private readonly flash: RecordStore<Memory>;
  // The coins on the floor, kept apart from the journal so that they can contradict it.
  private readonly tray: RecordStore<MotorRun>;
  private memory: Memory;
  private modem?: Modem;
  private motor?: NodeJS.Timeout;
  private intervals: NodeJS.Timeout[] = [];

  constructor(private readonly options: BoardOptions) {
    this.flash = new RecordStore(options.dir, () => 'memory', Memory);
    this.tray = new RecordStore(join(options.dir, 'payouts'), ({ run }) => String(run), MotorRun);
    this.memory = this.flash.get('memory') ?? {
      journal: blankJournal(),
      controls: { powered: true, state: 'ready', jamAfter: null, receiptCopies: 1, coinMs: 5 },
    };
    if (this.memory.controls.powered) this.boot();
  }

  view(): BoardView {
    const { journal, controls } = this.memory;
    const runs = this.tray.all().sort((a, b) => a.run - b.run);
    return {
      imei: this.options.imei,
      connected: this.modem?.connected ?? false,
      lastError: this.modem?.lastError,
      ...controls,
      journal: journal.id,
      unacknowledged: unacknowledged(journal).map(({ id }) => id),
      out: runs.reduce((sum, { coins }) => sum + coins, 0),
      payouts: runs.map(({ id, coins }) => ({ id, coins })),
    };
  }

  adjust(changes: Partial<BoardControls>): void {
    const before = this.memory.controls;
    const controls = { ...before, ...changes };
    this.remember({ controls });
    if (!controls.powered) this.stop();
    else if (!before.powered) this.boot();
    else if (controls.state !== before.state) this.sendStatus();
  }

  /** Forgets every command and reboots, as reflashing does. The payouts remain. */
  wipeJournal(): void {
    this.stop();
    this.remember({ journal: blankJournal() });
    if (this.memory.controls.powered) this.boot();
  }

  /** Stops as a power cut would, even in the middle of a payout. */
  stop(): void {
    clearTimeout(this.motor);
    for (const interval of this.intervals.splice(0)) clearInterval(interval);
    this.modem?.switchOff();
    this.modem = undefined;
  }

  private boot(): void {
    this.remember({ journal: afterPowerLoss(this.memory.journal) });
    this.modem = new Modem(this.options, {
      onSubscribed: () => this.greet(),
      onMessage: (payload) => this.receive(payload),
      onHangUp: (cause) => this.options.tap?.disconnected(cause),
    });
    this.intervals = [
      setInterval(() => this.sendStatus(), STATUS_MS),
      setInterval(() => this.repeatReceipts(), RECEIPT_REPEAT_MS),
    ];
  }

  private greet(): void {
    this.options.tap?.connected();
    const journal = this.memory.journal.id;
    this.say({ t: 'hello', v: 1, journal, model: 'scanvend-sandbox', fw: '1' });
    this.sendStatus();
    this.repeatReceipts();
  }

  private receive(payload: Buffer): void {
    const message = readDownMessage(payload);
    if (this.options.tap?.hears(payload, message) === false || !message) return;
    const before = this.memory.journal;
    const { journal, answer } = react(before, message, Math.floor(Date.now() / 1000));
    if (journal !== before) this.remember({ journal });
    if (answer) this.sendReceipt(answer);
    const running = runningEntry(journal);
    if (running && !runningEntry(before)) this.turnMotor(running, this.tray.all().length);
  }

  private turnMotor(entry: Entry, run: number): void {
    this.motor = setTimeout(() => {
      const { journal, controls } = this.memory;
      const move = nextMove(entry, controls.state, controls.jamAfter);
      if (move !== 'drop') {
        this.finish({ ...entry, code: move });
        return;
      }

      // The coin falls before it is counted, so the count is never too high.
      const counted = { ...entry, counted: entry.counted + 1 };
      this.tray.put({ run, id: entry.id, coins: counted.counted });
      this.remember({ journal: record(journal, counted) });
      this.turnMotor(counted, run);
      this.options.tap?.dropped(counted);
    }, this.memory.controls.coinMs);
  }

  private finish(entry: Entry): void {
    const { journal, controls } = this.memory;
    const justJammed = entry.code === 'jam' && controls.state === 'ready';
    this.remember({
      journal: record(journal, entry),
      controls: justJammed ? { ...controls, state: 'jam', jamAfter: null } : controls,
    });
    this.sendReceipt(entry);
    if (justJammed || entry.counted > 0) this.sendStatus();
  }

  private sendStatus(): void {
    const { journal, state, out } = this.view();
    // It has no coin slot.
    this.say({ t: 'status', journal, state, out, cash: 0 });
  }

  private repeatReceipts(): void {
    for (const entry of unacknowledged(this.memory.journal)) this.sendReceipt(entry);
  }

  private sendReceipt({ id, code, counted, ts }: Entry): void {
    for (let copy = 0; copy < this.memory.controls.receiptCopies; copy++) {
      this.say({ t: 'receipt', id, imei: this.options.imei, code, n: counted, ts });
    }
  }

  private say(message: UpMessage): void {
    if (!this.modem?.connected || this.options.tap?.says(message) === false) return;
    this.modem.publish(message);
  }

  private remember(changes: Partial<Memory>): void {
    this.memory = this.flash.put({ ...this.memory, ...changes });
  }
}
