// Firmware with the faults that its arguments name, for board-check to find.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import mqtt from 'mqtt';
import writeFileAtomic from 'write-file-atomic';
import { CUT_PAYOUT_COINS } from '../src/board-check/command-checks.js';
import * as rules from '../../sandbox/src/board/board.rules.js';
import { readDownMessage } from '../../sandbox/src/board/down-message.js';

const COIN_MS = 100;
const LAG_MS = 50;
const has = (fault: string) => process.argv.includes(fault);
const { BOARD_URL = '', BOARD_IMEI: imei, BOARD_SECRET, BOARD_DIR = '' } = process.env;
const file = join(BOARD_DIR, 'flash.json');
const flash = existsSync(file)
  ? JSON.parse(readFileSync(file, 'utf8'))
  : { journal: { id: 'j1', entries: [] }, out: 0 };

const will = { topic: `dev/${imei}/up`, payload: '{"t":"offline"}', qos: 1 } as const;
const client = mqtt.connect(BOARD_URL, {
  clientId: imei,
  username: imei,
  password: BOARD_SECRET,
  keepalive: has('long-keepalive') ? 300 : 30,
  will: has('no-will') ? undefined : will,
  reconnectPeriod: 100,
  resubscribe: false,
});

function store(journal: rules.Journal) {
  const acknowledged = journal.entries.filter((entry) => entry.acknowledged);
  const forgotten = has('forgets-ids')
    ? acknowledged
    : acknowledged.slice(0, has('keeps-63') ? -63 : 0);
  flash.journal = { ...journal, entries: journal.entries.filter((e) => !forgotten.includes(e)) };
  writeFileAtomic.sync(file, JSON.stringify(flash), { fsync: false });
}

function say(message: object) {
  if (client.connected) client.publish(will.topic, JSON.stringify(message), { qos: 1 });
}
const sayStatus = () =>
  say({ t: 'status', journal: flash.journal.id, state: 'ready', out: flash.out, cash: 0 });
const sayReceipt = ({ id, code, counted }: rules.Entry) =>
  say({ t: 'receipt', id, imei, code, n: counted, pad: has('wordy') ? 'x'.repeat(200) : '' });

function pay(entry: rules.Entry) {
  setTimeout(() => {
    const counted = entry.counted + 1;
    const next = { ...entry, counted, code: counted < entry.asked ? 'running' : 'ok' } as const;
    flash.out++;
    store(rules.record(flash.journal, next));
    sayStatus();
    if (next.code === 'running') pay(next);
    else sayReceipt(next);
  }, COIN_MS);
}

const interrupted = rules.runningEntry(flash.journal);
if (interrupted && has('resumes')) client.once('connect', () => pay(interrupted));
else store(rules.afterPowerLoss(flash.journal));

client.on('error', () => undefined);
client.on('connect', () =>
  client.subscribe(`dev/${imei}/down`, { qos: 1 }, () => {
    say({ t: 'hello', v: 1, journal: flash.journal.id, model: 'faulty', fw: '1' });
    sayStatus();
    say({ t: 'signal', rssi: -70 });
  }),
);
// No fault of the firmware: what is still on a slow link when that breaks is lost.
let link = 0;
client.on('close', () => link++);
client.on('message', (_topic, payload, { retain }) => {
  const sentOn = link;
  if (has('slow-link')) setTimeout(() => sentOn === link && hear(payload, retain), LAG_MS);
  else hear(payload, retain);
});

function hear(payload: Buffer, retain: boolean) {
  const message = readDownMessage(payload);
  if (!message || (retain && !has('obeys-retained'))) return;
  if (message.t === 'ack' && has('deaf-to-acks')) return;
  if (message.t !== 'ack' && has('any-journal')) message.journal = flash.journal.id;
  const busy = rules.runningEntry(flash.journal);
  const { journal, answer } = rules.react(flash.journal, message, 0);
  const running = rules.runningEntry(journal);
  if (running && !busy && has('stores-late')) flash.journal = journal;
  else if (journal !== flash.journal) store(journal);
  if (answer) sayReceipt(answer);
  // This payout stalls until the power is cut, however late the cut comes.
  if (running && !busy && running.asked !== CUT_PAYOUT_COINS) pay(running);
  if (has('pays-repeats') && message.t === 'dispense' && message.id === busy?.id) flash.out++;
}
// Only the latest, or a board that is deaf to acks would flood the check.
setInterval(() => rules.unacknowledged(flash.journal).slice(-3).forEach(sayReceipt), 700);
