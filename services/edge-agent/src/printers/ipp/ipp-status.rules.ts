import { type Fields, MAX_DETAIL_LENGTH, PAPERS, type Supply } from '#libs/contracts';
import type { Capabilities, Holdup, PrinterStatus } from '../printer.rules.js';
import { MEDIA } from './ipp-ticket.rules.js';

/** What a printer or a CUPS queue says of itself, in IPP's own words. */
export interface IppFacts {
  readonly state: string;
  readonly reasons: readonly string[];
  readonly acceptsJobs: boolean;
  readonly formats: readonly string[];
  readonly operations: readonly string[];
  readonly media: readonly string[];
  readonly sides: readonly string[];
  readonly colour?: boolean;
  readonly colourModes: readonly string[];
  readonly scalings: readonly string[];
  /** From `printer-supply`, such as `type=toner;maxcapacity=100;level=75;`. */
  readonly supplies: readonly { readonly name?: string; readonly fields: string }[];
  readonly markers: readonly { readonly name: string; readonly level?: number }[];
  readonly model?: string;
  /** These two come only from CUPS. */
  readonly errorPolicy?: string;
  readonly deviceUri?: string;
}

type Verdict = Pick<PrinterStatus, 'condition' | 'detail'>;

const NEEDED_OPERATIONS = ['Create-Job', 'Send-Document', 'Get-Job-Attributes'];

const STOPPAGES: readonly (readonly [RegExp, Holdup])[] = [
  [/^(connecting-to-device|offline|shutdown)/, 'offline'],
  [/^media-jam/, 'jam'],
  [/^media-(empty|needed)/, 'no_paper'],
  [/^(toner|marker-supply)-empty/, 'no_toner'],
  [/^(door|cover|interlock)-open/, 'fault'],
];

export function judgeDirectPrinter(printer: IppFacts): PrinterStatus {
  return { ...describe(printer), ...(unfitPrinter(printer) ?? judgeState(printer)) };
}

/** `device` is the word of the printer behind the queue, where that can be had. */
export function judgeCupsQueue(
  { server, queue }: { server: string; queue: string },
  facts: IppFacts,
  device?: IppFacts | 'silent',
): PrinterStatus {
  const unfit = unfitQueue(server, queue, facts);
  // CUPS hears from a printer only during a job, and repeats that news until the next one.
  const own = judgeState(facts.state === 'processing' ? facts : { ...facts, reasons: [] });
  const status = { ...describe(facts), ...(unfit ?? own) };
  if (unfit || !device) return status;
  if (device === 'silent') {
    return { ...status, condition: 'offline', detail: 'The printer behind CUPS does not answer' };
  }

  const { idle, supplies, capabilities: present } = describe(device);
  // A queue knows its printer as it was when the queue was made.
  const capabilities = narrow(status.capabilities, present);
  const isStopped = facts.state === 'stopped' || !facts.acceptsJobs;
  const verdict = isStopped ? own : judgeState(device);
  return { idle: idle && status.idle, capabilities, supplies, ...verdict };
}

export function judgeState({ state, reasons, acceptsJobs }: IppFacts): Verdict {
  // An idle printer warns of a spare tray that is empty; a working one, of what has stalled its job.
  const harmless = state === 'idle' ? /-(report|warning)$/ : /(?<!^offline)-report$/;
  const serious = reasons.filter((reason) => reason !== 'none' && !harmless.test(reason));
  const stoppage = STOPPAGES.find(([pattern]) => serious.some((reason) => pattern.test(reason)));
  const detail = `The printer reports ${serious.join(', ')}`;

  if (stoppage) return { condition: stoppage[1], detail };
  if (serious.some((reason) => reason.endsWith('-error'))) return { condition: 'fault', detail };
  if (state === 'stopped') return { condition: 'fault', detail: 'It is stopped or paused' };
  if (!acceptsJobs) return { condition: 'fault', detail: 'It does not accept jobs' };
  return { condition: 'ready' };
}

function unfitPrinter({ errorPolicy, formats, operations }: IppFacts): Verdict | undefined {
  // Its counts would pass for a printer's own, and nothing would check that it never retries.
  if (errorPolicy !== undefined) {
    return unsupported('This is a CUPS queue. Give its address as cups://HOST:PORT/QUEUE');
  }
  if (!formats.includes('application/pdf')) {
    const detail = 'It cannot read PDF. Make a CUPS queue for it, or a Windows one, and use that';
    return { condition: 'no_pdf', detail };
  }
  const lacking = NEEDED_OPERATIONS.filter((needed) => !operations.includes(needed));
  if (lacking.length === 0) return undefined;
  return unsupported(`It lacks ${lacking.join(', ')}. Use it through a CUPS or Windows queue`);
}

function unfitQueue(server: string, queue: string, facts: IppFacts): Verdict | undefined {
  if (facts.errorPolicy === undefined) {
    return unsupported('This is no CUPS queue. Give a printer its ipp:// address');
  }
  if (facts.errorPolicy !== 'abort-job') {
    const advice = (target: string): string =>
      `CUPS could print a job twice. Run: lpadmin ${target} -o printer-error-policy=abort-job`;
    const host = server === 'localhost:631' ? '' : `-h '${server}' `;
    const exact = advice(`${host}-p '${queue}'`);
    return unsupported(exact.length <= MAX_DETAIL_LENGTH ? exact : advice('-p QUEUE'));
  }
  // A raw queue claims every format, and converts none.
  if (facts.model === 'Local Raw Printer' || !facts.formats.includes('application/pdf')) {
    const detail = 'The queue cannot convert PDF. Give it a driver, such as lpadmin -m everywhere';
    return { condition: 'no_pdf', detail };
  }
  return undefined;
}

function unsupported(detail: string): Verdict {
  return { condition: 'unsupported', detail };
}

function describe(facts: IppFacts): Omit<PrinterStatus, keyof Verdict> {
  const idle = facts.state === 'idle';
  return { idle, capabilities: capabilitiesOf(facts), supplies: suppliesOf(facts) };
}

/** From what it supports, not from what is loaded, which changes whenever a tray is opened. */
function capabilitiesOf({ media, sides, colour, colourModes }: IppFacts): Capabilities | undefined {
  if (media.length === 0 || colour === undefined) return undefined;
  return {
    papers: PAPERS.filter((paper) => media.includes(MEDIA[paper])),
    // Colour is sold only where a job can ask for it.
    colour: colour && colourModes.includes('color'),
    duplex: sides.includes('two-sided-long-edge'),
  };
}

function narrow(queue?: Capabilities, device?: Capabilities): Capabilities | undefined {
  if (!queue || !device) return queue;
  return {
    papers: queue.papers.filter((paper) => device.papers.includes(paper)),
    colour: queue.colour && device.colour,
    duplex: queue.duplex && device.duplex,
  };
}

function suppliesOf({ supplies, markers }: IppFacts): Fields<Supply>[] {
  if (supplies.length === 0) {
    return markers.map(({ name, level }) => ({ name, percent: percentOf(Number(level), 100) }));
  }
  return supplies.map(({ name, fields }) => {
    const field = (key: string): string | undefined =>
      new RegExp(`(?:^|;)${key}=([^;]+)`).exec(fields)?.[1];
    return {
      name: name || (field('type') ?? 'supply'),
      percent: percentOf(Number(field('level')), Number(field('maxcapacity'))),
    };
  });
}

/** Negative numbers stand for "unknown" and "some left". */
function percentOf(level: number, capacity: number): number | undefined {
  const isKnown = level >= 0 && capacity > 0 && level <= capacity;
  return isKnown ? Math.round((level / capacity) * 100) : undefined;
}
