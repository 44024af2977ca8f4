import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';

/** A Windows queue and how it behaves. It can be changed at any time. */
export interface QueueSetup {
  readonly name: string;
  readonly driver?: string;
  readonly port?: string;
  /** What its driver offers. By default two sides, in black and white, up to A4. */
  readonly abilities?: { colour: boolean; duplex: boolean; papers: readonly string[] };
  /** "Keep printed documents". On unless it is turned off. */
  readonly keepsJobs?: boolean;
  /** A flag such as `PaperOut`. While it is set, nothing comes out. */
  readonly trouble?: string;
  /** The spooler calls a job complete once it is sent, whatever the trouble. */
  readonly buffersJobs?: boolean;
  /** SumatraPDF never exits, having spooled nothing or everything. */
  readonly hangs?: 'before' | 'after';
}

export interface Setup {
  readonly queues: readonly QueueSetup[];
  /** The spooler service does not answer. */
  readonly stopped?: boolean;
}

export interface SpooledJob {
  readonly id: string;
  readonly queue: string;
  readonly document: string;
  readonly pages: number;
  /** SumatraPDF's `-print-settings`. */
  readonly settings?: string;
  readonly base64: string;
}

export interface Call {
  readonly program: 'powershell' | 'sumatra';
  readonly pid: number;
  readonly args: readonly string[];
}

/** A print spooler in a folder, shared by the two stand-in programs and the test that uses them. */
export class Spooler {
  constructor(private readonly dir: string) {
    for (const name of ['jobs', 'output']) mkdirSync(join(dir, name), { recursive: true });
  }

  setUp(setup: Setup): void {
    this.write('setup.json', setup);
    this.print();
  }

  setup(): Setup {
    return JSON.parse(readFileSync(join(this.dir, 'setup.json'), 'utf8')) as Setup;
  }

  findQueue(name: string | undefined): QueueSetup | undefined {
    return this.setup().queues.find((queue) => queue.name.toLowerCase() === name?.toLowerCase());
  }

  add(job: SpooledJob): void {
    this.write(`jobs/${job.id}`, job);
    this.print();
  }

  remove({ id }: SpooledJob): void {
    rmSync(join(this.dir, 'jobs', id), { force: true });
  }

  /** What the spooler holds, each with its customer's file. */
  jobs(): SpooledJob[] {
    return this.readAll('jobs');
  }

  /** What has come out on paper, oldest first. */
  printed(): SpooledJob[] {
    return this.readAll('output');
  }

  isPrinted({ id }: SpooledJob): boolean {
    return existsSync(join(this.dir, 'output', id));
  }

  noteCall(program: Call['program'], args: readonly string[]): void {
    const call: Call = { program, pid: process.pid, args };
    appendFileSync(join(this.dir, 'calls.log'), `${JSON.stringify(call)}\n`);
  }

  calls(program: Call['program']): Call[] {
    const lines = readFileSync(join(this.dir, 'calls.log'), { encoding: 'utf8', flag: 'a+' });
    const calls = lines
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line) as Call);
    return calls.filter((call) => call.program === program);
  }

  private print(): void {
    if (this.setup().stopped) return;
    for (const job of this.jobs()) {
      const queue = this.findQueue(job.queue);
      if (!queue || queue.trouble) continue;
      this.write(`output/${job.id}`, job);
      if (queue.keepsJobs === false) this.remove(job);
    }
  }

  private readAll(folder: string): SpooledJob[] {
    return readdirSync(join(this.dir, folder))
      .sort()
      .flatMap((id) => {
        try {
          return JSON.parse(readFileSync(join(this.dir, folder, id), 'utf8')) as SpooledJob;
        } catch {
          return []; // Another process has just removed it.
        }
      });
  }

  private write(path: string, value: object): void {
    const unfinished = join(this.dir, `${process.pid}.new`);
    writeFileSync(unfinished, JSON.stringify(value));
    renameSync(unfinished, join(this.dir, path));
  }
}
