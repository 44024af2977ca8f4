import { Expose, Transform } from 'class-transformer';
import { IsInstance } from 'class-validator';
import * as z from 'zod';
import { MAX_QUEUES_PER_AGENT, QUEUE_NAME } from '#libs/contracts';
import { IntegerSetting, ServiceSettings, TextSetting } from '#libs/runtime';
import { type Address, identityOf, readAddress } from './address.js';

const HOUR_MS = 3_600_000;
const HOST_AND_PORT = /^([\w.-]+|\[[\da-f:]+\])(:[1-9]\d{0,4})?$/i;

/** What it takes to reach printers. It loads alone, for use before an agent is enrolled. */
export class DriverSettings extends ServiceSettings {
  /** Printers are reached without NATS, so only the running agent demands its address. */
  override natsUrl = 'nats://127.0.0.1:4222';

  /** Where to look for queues. A queue's own address names its server. */
  @TextSetting('CUPS_SERVER', HOST_AND_PORT, 'a host and port, such as localhost:631')
  cupsServer = 'localhost:631';

  @TextSetting('POWERSHELL_PATH')
  powershellPath = 'powershell.exe';

  @TextSetting('SUMATRA_PATH')
  sumatraPath = 'SumatraPDF.exe';

  /** How often an IPP printer or a CUPS queue is asked about its state and its job. */
  @IntegerSetting('PRINTER_POLL_MS', 10, 60_000)
  printerPollMs = 1_000;

  /** The same for a Windows queue, where each look starts PowerShell. */
  @IntegerSetting('WINDOWS_POLL_MS', 10, 60_000)
  windowsPollMs = 10_000;

  /** How long SumatraPDF may take to hand a job over before it is ended. */
  @IntegerSetting('WINDOWS_PRINT_TIMEOUT_MS', 100, HOUR_MS)
  windowsPrintTimeoutMs = 240_000;
}

/**
 * The part of the agent's settings that concerns its printers. Nest's IntersectionType would not do:
 * in the agent's bundle it finds no validator, and silently drops every setting.
 */
export class PrinterSettings extends DriverSettings {
  /** Each queue's name, and its printer's address. */
  @Expose({ name: 'PRINTERS' })
  @Transform(({ value }) => readPrinters(String(value)))
  @IsInstance(Map, {
    message: ({ value }) =>
      `PRINTERS must be a JSON object that gives up to ${MAX_QUEUES_PER_AGENT} queue names an ` +
      `address each, such as {"front":"ipp://192.168.1.20/ipp/print"}${value ? `: ${String(value)}` : ''}`,
  })
  printers!: ReadonlyMap<string, Address>;

  @IntegerSetting('HEARTBEAT_MS', 50, HOUR_MS)
  heartbeatMs = 30_000;

  /** A job's outcome is unknown once its printer has given no answer for this long. */
  @IntegerSetting('PRINTER_SILENCE_MS', 100, HOUR_MS)
  printerSilenceMs = 300_000;

  /** How often to ask for a job unwoken, and how long to rest after a failed submission. */
  @IntegerSetting('LEASE_POLL_MS', 10, HOUR_MS)
  leasePollMs = 10_000;

  /** How often to tell the centre that a job is still in the printer, when nothing has changed. */
  @IntegerSetting('PROGRESS_REPORT_MS', 10, HOUR_MS)
  progressReportMs = 15_000;
}

/** Returns the printers, or what is wrong with them. */
function readPrinters(json: string): Map<string, Address> | string {
  let entries: [string, string][];
  try {
    entries = Object.entries(z.record(z.string(), z.string()).parse(JSON.parse(json)));
  } catch {
    return 'it is not such an object';
  }
  if (entries.length > MAX_QUEUES_PER_AGENT) return `it has ${entries.length}`;

  const printers = new Map<string, Address>();
  const taken = new Set<string>();
  for (const [name, text] of entries) {
    const quoted = JSON.stringify(name);
    if (!QUEUE_NAME.test(name)) return `${quoted} is not one line of 1 to 127 characters`;
    const address = readAddress(text);
    if (typeof address === 'string') return `${quoted} has none. ${address}`;
    // Two queues on one printer would make it parallel.
    if (taken.has(identityOf(address))) return `${quoted} has the address of another queue`;
    taken.add(identityOf(address));
    printers.set(name, address);
  }
  return printers;
}
