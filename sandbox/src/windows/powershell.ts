// Stands in for powershell.exe running the agent's spooler script. It does not run the script: it
// reads the same environment variables, and answers as the script would.
import { type QueueSetup, type SpooledJob, Spooler } from './spooler.js';

const [dir = '', ...args] = process.argv.slice(2);
const spooler = new Spooler(dir);
spooler.noteCall('powershell', args);
process.stdout.write(JSON.stringify(answer()));

function answer(): object {
  const { SCANVEND_ACTION: action, SCANVEND_QUEUE, SCANVEND_JOB = '' } = process.env;
  const { queues, stopped } = spooler.setup();
  if (stopped) return { error: 'The spooler service is not reachable.' };
  if (action === 'list') {
    return {
      queues: queues.map(({ name, driver = 'PCL 6', port = 'USB001' }) => ({ name, driver, port })),
    };
  }

  const queue = spooler.findQueue(SCANVEND_QUEUE);
  if (!queue) return {};
  const jobs = spooler.jobs().filter((job) => job.queue === queue.name);
  if (action === 'remove') {
    for (const job of jobs) if (job.document.includes(SCANVEND_JOB)) spooler.remove(job);
    return {};
  }

  const abilities = queue.abilities ?? {
    colour: false,
    duplex: true,
    papers: ['Letter', 'A4', 'A5', 'Custom'],
  };
  return {
    queue: {
      // Like a real queue, it notices trouble only once a job has met it.
      status: (jobs.length > 0 && queue.trouble) || 'Normal',
      keepsJobs: queue.keepsJobs ?? true,
      worksOffline: false,
      jobs: jobs.map((job) => describe(job, queue)),
      ...(action === 'inspect' && { abilities }),
    },
  };
}

function describe(job: SpooledJob, { buffersJobs }: QueueSetup): object {
  const isSent = buffersJobs === true || spooler.isPrinted(job);
  return {
    document: job.document,
    status: isSent ? 'Complete, Retained' : 'Error, Printing, Retained',
    pagesPrinted: isSent ? job.pages : 0,
    totalPages: job.pages,
  };
}
