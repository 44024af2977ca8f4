import { MAX_QUEUES_PER_AGENT, QUEUE_NAME } from '#libs/contracts';
import { identityOf, readAddress } from '../../../services/edge-agent/src/printers/address.js';
import { checkAddress } from '../../../services/edge-agent/src/printers/survey.js';
import type { SettingsFile } from './settings-file.js';

/** Adding what is there already changes nothing. */
export function withPrinter(file: SettingsFile, name: string, address: string): SettingsFile {
  const refuse = (cause: string): never => {
    throw new Error(`Cannot add the queue ${JSON.stringify(name)}. ${cause}`);
  };
  if (!QUEUE_NAME.test(name)) refuse('A name is one line of 1 to 127 characters.');
  const fault = checkAddress(address);
  if (fault) refuse(fault);

  const printers = new Map(Object.entries(file.printers));
  for (const [other, itsAddress] of printers) {
    const same = isSamePrinter(address, itsAddress);
    if (other === name && !same) refuse(`It has the address ${itsAddress}. Remove it first.`);
    if (other !== name && same) refuse(`The queue ${JSON.stringify(other)} has this printer.`);
  }
  if (printers.set(name, address).size > MAX_QUEUES_PER_AGENT)
    refuse(`An agent has at most ${MAX_QUEUES_PER_AGENT}.`);
  return { ...file, printers: Object.fromEntries(printers) };
}

export function withoutPrinter(file: SettingsFile, name: string): SettingsFile {
  const printers = new Map(Object.entries(file.printers));
  if (printers.delete(name)) return { ...file, printers: Object.fromEntries(printers) };
  const names = [...printers.keys()].map((other) => JSON.stringify(other)).join(', ');
  throw new Error(`The agent has no queue ${JSON.stringify(name)}. It has ${names || 'none'}.`);
}

export function isSamePrinter(one: string, other: string): boolean {
  const [a, b] = [readAddress(one), readAddress(other)];
  return typeof a !== 'string' && typeof b !== 'string' && identityOf(a) === identityOf(b);
}
