import { Expose, Transform } from 'class-transformer';
import { IsInstance } from 'class-validator';
import { z } from 'zod';
import { MAX_QUEUES_PER_AGENT, QUEUE_NAME } from '#libs/contracts';
import { IntegerSetting, ServiceSettings } from '#libs/runtime';

const HOUR_MS = 3_600_000;
const PRINTERS = z.record(
  z.string().regex(QUEUE_NAME),
  z.url({ protocol: /^ipps?$/, hostname: /./ }),
);

/** The part of the agent's settings that concerns its printers. */
export class PrinterSettings extends ServiceSettings {
  /** Each queue's name, and its printer's URI. */
  @Expose({ name: 'PRINTERS' })
  @Transform(({ value }) => readPrinters(String(value)))
  @IsInstance(Map, {
    message:
      `PRINTERS must be a JSON object that gives 1 to ${MAX_QUEUES_PER_AGENT} queue names an ` +
      'ipp:// or ipps:// URI of their own, such as {"front":"ipp://192.168.1.20/ipp/print"}',
  })
  printers!: ReadonlyMap<string, string>;

  @IntegerSetting('HEARTBEAT_MS', 50, HOUR_MS)
  heartbeatMs = 30_000;

  /** How often a printer is asked about its state and its job. */
  @IntegerSetting('PRINTER_POLL_MS', 10, 60_000)
  printerPollMs = 1_000;

  /** A job's outcome is unknown once its printer has given no answer for this long. */
  @IntegerSetting('PRINTER_SILENCE_MS', 100, HOUR_MS)
  printerSilenceMs = 300_000;

  /** How often to ask for a job unwoken, and how long to rest after a failed submission. */
  @IntegerSetting('LEASE_POLL_MS', 10, HOUR_MS)
  leasePollMs = 10_000;

  /** How often to tell the centre that a job is still in the printer. */
  @IntegerSetting('PROGRESS_REPORT_MS', 10, HOUR_MS)
  progressReportMs = 15_000;
}

function readPrinters(json: string): Map<string, string> | undefined {
  try {
    const printers = new Map(Object.entries(PRINTERS.parse(JSON.parse(json))));
    // Two queues on one printer would make it parallel.
    const distinct = new Set(printers.values()).size === printers.size;
    return distinct && printers.size > 0 && printers.size <= MAX_QUEUES_PER_AGENT
      ? printers
      : undefined;
  } catch {
    return undefined;
  }
}
