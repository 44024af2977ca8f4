import { PAPERS } from '#libs/contracts';
import { hasEnded, type PrinterJob } from '../printer-job.rules.js';
import type { Capabilities, Holdup, PrinterStatus, Ticket } from '../printer.rules.js';

/** A queue in the words of `Get-Printer` and `Get-PrintJob`. Their flags combine. */
export interface SpoolerQueue {
  readonly status: readonly string[];
  readonly keepsJobs: boolean;
  readonly worksOffline: boolean;
  readonly abilities?: Capabilities;
  readonly jobs: readonly SpoolerJob[];
}

export interface SpoolerJob {
  readonly document: string;
  readonly status: readonly string[];
  readonly pagesPrinted: number;
  readonly totalPages: number;
}

const STOPPAGES: readonly (readonly [RegExp, Holdup])[] = [
  [/^(Offline|NotAvailable|ServerUnknown|ServerOffline)$/, 'offline'],
  [/^PaperJam$/, 'jam'],
  [/^(PaperOut|PaperProblem|ManualFeed)$/, 'no_paper'],
  [/^NoToner$/, 'no_toner'],
  [
    /^(Error|Paused|Blocked|UserIntervention|DoorOpen|OutputBinFull|OutOfMemory|PendingDeletion)/,
    'fault',
  ],
];

/** Ports and drivers keep their names in every language of Windows; queues do not. */
const VIRTUAL_PORT = /^(PORTPROMPT:|SHRFAX:|XPSPort:|FILE:|nul:?)$|OneNote|\.(pdf|xps)$/i;
const VIRTUAL_DRIVER = /Print To PDF|XPS Document Writer|OneNote|\bFax\b|PDF Converter|Virtual/i;

export function isVirtual({ driver, port }: { driver: string; port: string }): boolean {
  return VIRTUAL_PORT.test(port) || VIRTUAL_DRIVER.test(driver);
}

export function judgeWindowsQueue(queue: SpoolerQueue): PrinterStatus {
  const idle = openJobs(queue).length === 0;
  const capabilities = capabilitiesOf(queue);
  // Otherwise a job that printed and one that was deleted look the same: gone.
  if (!queue.keepsJobs) {
    const detail = `Turn on "Keep printed documents" in the printer's properties, under Advanced`;
    return { condition: 'unsupported', idle, capabilities, detail };
  }
  return { condition: 'ready', idle, capabilities, ...findStoppage(queue) };
}

/** In SumatraPDF's words. The copies are built into the PDF, and its pages are the paper's size. */
export function printSettingsOf({ paper, colour, duplex }: Ticket): string {
  const sides = duplex ? 'duplexlong' : 'simplex';
  return `1x,${sides},${colour ? 'color' : 'monochrome'},paper=${paper},noscale`;
}

/** SumatraPDF names a job after the path of its file, which has the job's name in it. */
export function findSpoolerJob(queue: SpoolerQueue, name: string): PrinterJob | undefined {
  const job = queue.jobs.find(({ document }) => document.includes(name));
  if (!job) return undefined;
  const state = stateOf(job);
  const holdup = findStoppage(queue, job)?.condition;
  // Nothing clears a fault from a job that has ended, in a queue that has none.
  const hasFailed = state === 'completed' && holdup === 'fault' && !findStoppage(queue);
  return {
    state,
    reasons: [
      ...(job.status.includes('Spooling') ? ['job-incoming'] : []),
      ...(hasFailed ? ['job-completed-with-errors'] : []),
    ],
    // Many drivers count only the pages that they were given.
    impressions: job.totalPages || job.pagesPrinted,
    // Windows keeps no record of that, and a job can start between a look and its removal.
    neverStarted: false,
    spooled: true,
    holdup: hasFailed ? undefined : holdup,
  };
}

function stateOf({ status }: SpoolerJob): string {
  const has = (...flags: string[]): boolean => flags.some((flag) => status.includes(flag));
  if (has('Restart')) return 'processing';
  // Jobs are kept, so someone has cancelled this one, whatever else it is flagged with.
  if (has('Deleting', 'Deleted')) return 'canceled';
  // "Complete" means sent. A port that follows a job to its end leaves "Printing" on until then.
  if (has('Printed') || (has('Complete', 'Completed') && !has('Printing'))) return 'completed';
  return has('Printing') ? 'processing' : 'pending';
}

function openJobs({ jobs }: SpoolerQueue): SpoolerJob[] {
  return jobs.filter((job) => !hasEnded({ state: stateOf(job) }));
}

/** Many ports report trouble only on the job that met it. */
function findStoppage(
  queue: SpoolerQueue,
  ownJob?: SpoolerJob,
): { condition: Holdup; detail: string } | undefined {
  if (queue.worksOffline) {
    return { condition: 'offline', detail: 'It is unplugged, or set to "Use Printer Offline"' };
  }
  const flags = [queue, ...openJobs(queue), ownJob].flatMap((one) => one?.status ?? []);
  for (const [pattern, condition] of STOPPAGES) {
    const flag = flags.find((one) => pattern.test(one));
    if (flag) return { condition, detail: `Windows reports ${flag}` };
  }
  return undefined;
}

/** A driver that cannot be asked has no paper sizes, and says no to everything else. */
function capabilitiesOf({ abilities }: SpoolerQueue): Capabilities | undefined {
  if (!abilities?.papers.length) return undefined;
  return { ...abilities, papers: PAPERS.filter((paper) => abilities.papers.includes(paper)) };
}
