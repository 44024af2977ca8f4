import Table from 'cli-table3';
import colors from 'picocolors';
import { nameOf, PrinterCondition, PrinterDriver } from '#libs/contracts';
import { messageOf } from '#libs/runtime';
import {
  type DriverSettings,
  findQueues,
  inspectQueue,
} from '../../../services/edge-agent/src/printers/survey.js';
import { isSamePrinter } from './edit-printers.js';

/** Each look at a Windows queue starts PowerShell. */
const LOOKS_AT_ONCE = 4;

const STATES = {
  ready: ['ready', ''],
  offline: ['offline', 'Switch it on, and check its address and cable.'],
  no_paper: ['no paper', 'Load paper.'],
  no_toner: ['no toner', 'Replace the toner or ink.'],
  jam: ['jammed', 'Clear the jam.'],
  fault: ['faulty', 'See what its display says.'],
  no_pdf: ['no PDF', 'See docs/printer-drivers.md.'],
  unsupported: ['unsupported', 'See docs/printer-drivers.md.'],
} as const;

export interface Listed {
  readonly name: string;
  readonly address: string;
  /** It is in the agent's settings. */
  readonly added: boolean;
}

type Inspected = Listed & Awaited<ReturnType<typeof inspectQueue>>;

/** The agent's own queues, then the others of this computer's spooler. */
export async function describeAllQueues(
  printers: Readonly<Record<string, string>>,
  settings: DriverSettings,
): Promise<string> {
  const own = Object.entries(printers).map(([name, address]) => ({ name, address, added: true }));
  let failure = '';
  const found = await findQueues(settings).catch((error: unknown) => {
    failure = `\nThis computer's own queues could not be listed: ${plain(messageOf(error))}`;
    return [];
  });
  const others = found
    .filter((queue) => !own.some(({ address }) => isSamePrinter(address, queue.address)))
    .map((queue) => ({ ...queue, added: false }));
  return (await describeQueues([...own, ...others], settings)) + failure;
}

/** A table, and under it what to do about each queue that is not ready. */
export async function describeQueues(listed: Listed[], settings: DriverSettings): Promise<string> {
  if (listed.length === 0) return 'No queue was found. A network printer is added by its address.';
  const queues: Inspected[] = [];
  for (let from = 0; from < listed.length; from += LOOKS_AT_ONCE) {
    const looks = listed
      .slice(from, from + LOOKS_AT_ONCE)
      .map(async (queue) => ({ ...queue, ...(await inspectQueue(queue.address, settings)) }));
    queues.push(...(await Promise.all(looks)));
  }

  const table = new Table({
    head: ['Queue', 'Added', 'Driver', 'State', 'Can print', 'Address'].map(colors.bold),
    style: { head: [], border: [], compact: true },
  });
  table.push(...queues.map(rowOf));
  return [table.toString(), ...queues.flatMap(adviceOn)].join('\n');
}

/** Names come from printers, spoolers and the centre, and must not steer the terminal. */
export function plain(text: string): string {
  return text.replaceAll(/\p{Cc}+/gu, ' ');
}

function rowOf({ name, added, driver, condition, capabilities, address }: Inspected): string[] {
  const [state] = STATES[nameOf(PrinterCondition, condition)];
  const abilities = capabilities && [
    ...capabilities.papers,
    capabilities.colour ? 'colour' : 'black',
    capabilities.duplex ? 'two sides' : 'one side',
  ];
  return [
    plain(name),
    added ? 'yes' : 'no',
    nameOf(PrinterDriver, driver),
    state === 'ready' ? colors.green(state) : colors.red(state),
    abilities?.join(', ') ?? 'unknown',
    plain(address),
  ];
}

function adviceOn({ name, condition, detail }: Inspected): string[] {
  const [state, advice] = STATES[nameOf(PrinterCondition, condition)];
  if (state === 'ready') return detail ? [`${plain(name)}: ${detail}`] : [];
  const lines = [
    `${colors.red('✖')} ${plain(name)} can take no orders (${state}).`,
    detail,
    advice,
  ];
  return [lines.filter(Boolean).join('\n  ')];
}
