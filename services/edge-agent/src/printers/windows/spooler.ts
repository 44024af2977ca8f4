import * as z from 'zod';
import { runProgram } from './run-program.js';
import { SPOOLER_SCRIPT } from './spooler-script.js';

const TIMEOUT_MS = 30_000;

/** Such as `Error, PaperOut`. */
const FLAGS = z.string().transform((flags) => flags.split(', '));

const ANSWER = z.object({
  error: z.string().optional(),
  queues: z.array(z.object({ name: z.string(), driver: z.string(), port: z.string() })).optional(),
  queue: z
    .object({
      status: FLAGS,
      keepsJobs: z.boolean(),
      worksOffline: z.boolean(),
      abilities: z
        .object({ colour: z.boolean(), duplex: z.boolean(), papers: z.array(z.string()) })
        .optional(),
      jobs: z.array(
        z.object({
          document: z.string(),
          status: FLAGS,
          pagesPrinted: z.int(),
          totalPages: z.int(),
        }),
      ),
    })
    .optional(),
});

type Question =
  | { readonly action: 'list' }
  /** `inspect` also asks the printer's driver what it can do, which is slower. */
  | { readonly action: 'look' | 'inspect'; readonly queue: string }
  | { readonly action: 'remove'; readonly queue: string; readonly job: string };

/** Starts PowerShell once. The answer has no `queue` if Windows has none of that name. */
export async function askSpooler(
  powershellPath: string,
  question: Question,
): Promise<z.infer<typeof ANSWER>> {
  const { action, queue, job } = { queue: '', job: '', ...question };
  const output = await runProgram('PowerShell', powershellPath, {
    args: ['-NoLogo', '-NoProfile', '-NonInteractive', '-Command', SPOOLER_SCRIPT],
    env: { SCANVEND_ACTION: action, SCANVEND_QUEUE: queue, SCANVEND_JOB: job },
    timeoutMs: TIMEOUT_MS,
  });

  let answer: z.infer<typeof ANSWER>;
  try {
    answer = ANSWER.parse(JSON.parse(output));
  } catch (cause) {
    throw new Error("PowerShell's answer makes no sense", { cause });
  }
  if (answer.error !== undefined) throw new Error(`The spooler failed: ${answer.error}`);
  return answer;
}
