import { readFile } from 'node:fs/promises';
import { type Bench, Failed, NotRun } from './bench.js';
import type { Heard } from './up-messages.js';

const MAX_KEEPALIVE_SECONDS = 60;
const MAX_FLAWS_SHOWN = 5;

export async function greets(bench: Bench): Promise<void> {
  try {
    await bench.greeting(0);
  } catch (error) {
    if (!(error instanceof Failed) || bench.find('hello', 0)) throw error;
    const log = await readFile(bench.options.brokerLog, 'utf8');
    if (!/not authori[sz]ed/i.test(log)) throw error;
    const advice = 'the client id and user name must be the IMEI, and the password the secret';
    throw new Failed(`${error.message} The broker refused a login: ${advice}.`);
  }
  const first = bench.heard.find(({ fields }) => fields.t !== 'offline');
  if (first?.fields.t !== 'hello') throw new Failed('The first message was not hello.');
  refuseFlaws(bench.heard);
}

export async function hasCleanSession({ options }: Bench): Promise<void> {
  // Only the broker sees the CONNECT packet.
  const log = await readFile(options.brokerLog, 'utf8');
  const [, clean, keepalive] =
    new RegExp(`as ${options.imei} \\(p\\d, c(\\d), k(\\d+)`).exec(log) ?? [];
  if (keepalive === undefined) throw new NotRun("The broker's log does not describe the session.");
  if (clean !== '1') throw new Failed('The session is not clean.');
  if (keepalive === '0' || Number(keepalive) > MAX_KEEPALIVE_SECONDS) {
    throw new Failed(`The keepalive is ${keepalive} s, not 1 to ${MAX_KEEPALIVE_SECONDS}.`);
  }
}

export async function leavesWill(bench: Bench): Promise<void> {
  const from = bench.heard.length;
  await bench.reconnect();
  const will = await bench.expect('last will', () => bench.find('offline', from));
  refuseFlaws([will]);
}

export function keepsJournalName({ heard }: Bench): void {
  const greetings = heard.filter(({ fields }) => fields.t === 'hello' || fields.t === 'status');
  const names = new Set(greetings.map(({ fields }) => fields.journal));
  if (names.size > 1) throw new Failed(`It had ${names.size} names, though nobody wiped it.`);
}

export function refuseFlaws(messages: Heard[]): void {
  const flaws = new Set(messages.flatMap((message) => message.flaws));
  if (flaws.size > 0) throw new Failed([...flaws].slice(0, MAX_FLAWS_SHOWN).join(' '));
}
