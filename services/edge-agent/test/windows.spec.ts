import 'reflect-metadata';
import { PrinterCondition, PrinterDriver } from '#libs/contracts';
import { loadSettings } from '#libs/runtime';
import { eventually } from '#test/eventually';
import { FULL_TICKET } from '#test/print-file';
import { fakeWindows } from '#test/windows';
import { DriverSettings, findQueues, inspectQueue } from '../src/printers/survey.js';
import { SPOOLER_SCRIPT } from '../src/printers/windows/spooler-script.js';
import { openBench } from './bench.js';

const NAME = `-前台 "A" '$(1)'; [1]*`;

async function openAgent(queue: object, environment: object = {}) {
  const { spooler, ...windows } = fakeWindows({ queues: [{ name: NAME, ...queue }] });
  const agent = openBench(`windows:${NAME}`, { ...windows.environment, ...environment });
  await agent.start();
  const mend = () => spooler.setUp({ queues: [{ name: NAME }] });
  return { agent, spooler, mend };
}

it.concurrent('lists the real printers, and says what keeps each from use', async () => {
  const { environment } = fakeWindows({
    queues: [
      { name: NAME },
      { name: 'Back', keepsJobs: false },
      { name: '传真', driver: 'Microsoft Shared Fax Driver', port: 'SHRFAX:' },
    ],
  });
  const settings = (more = {}) =>
    loadSettings(DriverSettings, { CUPS_SERVER: 'unused.invalid', ...environment, ...more });
  const inspect = (name: string, more = {}) => inspectQueue(`windows:${name}`, settings(more));

  expect(await findQueues(settings(), 'win32')).toEqual([
    { name: NAME, address: `windows:${NAME}` },
    { name: 'Back', address: 'windows:Back' },
  ]);
  expect(await inspect(NAME)).toEqual({
    driver: PrinterDriver.WINDOWS,
    condition: PrinterCondition.READY,
    capabilities: { papers: ['A4'], colour: false, duplex: true },
    supplies: [],
  });
  expect((await inspect('Back')).detail).toMatch('Keep printed documents');
  expect((await inspect('Gone')).detail).toMatch('no printer of this name');
  expect((await inspect(NAME, { SUMATRA_PATH: './missing' })).detail).toMatch('SUMATRA_PATH');
  expect((await inspect(NAME, { POWERSHELL_PATH: './missing' })).detail).toBe(
    'PowerShell failed with ENOENT',
  );
  expect((await inspect(NAME, { POWERSHELL_PATH: 'echo' })).detail).toMatch('makes no sense');
});

it.concurrent(
  'waits for paper though the spooler is done, through a restart, with one copy',
  async () => {
    const { agent, spooler, mend } = await openAgent({ trouble: 'PaperOut', buffersJobs: true });
    const job = await agent.centre.order(2);
    await job.shows(0, 'no_paper');
    await agent.stop();
    await agent.start();
    expect(job.outcomes).toEqual([]);

    mend();

    expect(await job.outcome()).toBe('ended: 2 by spooler_word');
    expect(spooler.printed()).toMatchObject([{ base64: job.pdf.toString('base64') }]);
    expect(spooler.jobs()).toEqual([]);
    expect(spooler.calls('sumatra').map(({ args }) => args.slice(0, 4))).toEqual([
      ['-print-to', NAME, '-print-settings', '1x,simplex,monochrome,paper=A4,noscale'],
    ]);
    for (const { args } of spooler.calls('powershell')) expect(args.at(-1)).toBe(SPOOLER_SCRIPT);
    await agent.isTidy();
  },
);

it.concurrent('hands a ticket to SumatraPDF only while the driver offers all of it', async () => {
  const { agent, spooler, mend } = await openAgent({
    abilities: { colour: true, duplex: true, papers: ['A4', 'A3'] },
  });
  const job = await agent.centre.order(2, { ticket: FULL_TICKET, blankPages: [2] });
  expect(await job.outcome()).toBe('ended: 2 by spooler_word');

  mend();
  const next = await agent.centre.order(2, { ticket: FULL_TICKET });

  expect(await next.outcome()).toBe('notSent: The printer does not offer to print on A3');
  expect(spooler.printed()).toMatchObject([
    { pages: 3, settings: '1x,duplexlong,color,paper=A3,noscale' },
  ]);
});

it.concurrent('ends a print command that never exits, and does not run it again', async () => {
  const { agent, spooler } = await openAgent(
    { hangs: 'before' },
    { WINDOWS_PRINT_TIMEOUT_MS: '8000' },
  );
  const job = await agent.centre.order(2);

  expect(await job.outcome()).toMatch(/^unknown/);
  const calls = spooler.calls('sumatra');
  expect(calls).toHaveLength(1);
  expect(() => process.kill(calls[0].pid, 0)).toThrow('ESRCH');
  await agent.isTidy();
});

it.concurrent('finds in the queue a job whose print command was ended', async () => {
  const { agent, spooler } = await openAgent({ hangs: 'after' });
  const job = await agent.centre.order(2);
  await eventually(() => expect(spooler.printed()).toHaveLength(1), { timeoutMs: 45_000 });

  process.kill(spooler.calls('sumatra')[0].pid, 'SIGKILL');

  expect(await job.outcome()).toBe('ended: 2 by spooler_word');
  expect([spooler.calls('sumatra').length, spooler.jobs()]).toEqual([1, []]);
});

it.concurrent(
  'removes a stopped job, so that it does not print when the jam is cleared',
  async () => {
    const { agent, spooler, mend } = await openAgent({ trouble: 'PaperJam' });
    const job = await agent.centre.order(2);
    await job.shows(0, 'jam');

    job.stop();

    expect(await job.outcome()).toBe('unknown: The job was cancelled, and left no count');
    mend();
    expect(spooler.printed()).toEqual([]);
  },
);

it.concurrent(
  'removes a job that it gave up on once the spooler is back, even after a restart',
  async () => {
    const { agent, spooler } = await openAgent(
      { trouble: 'PaperOut' },
      { PRINTER_SILENCE_MS: '500' },
    );
    const job = await agent.centre.order(2);
    await job.shows(0, 'no_paper');
    const setup = spooler.setup();

    spooler.setUp({ ...setup, stopped: true });
    expect(await job.outcome()).toMatch(/^unknown: The printer stopped answering/);
    await eventually(() => expect(agent.centre.heartbeats.at(-1).openAttemptIds).toEqual([]));
    await agent.stop();
    expect(spooler.jobs()).toHaveLength(1);

    spooler.setUp(setup);
    await agent.start();
    await agent.isTidy();
    expect([spooler.jobs(), job.outcomes.length]).toEqual([[], 1]);
  },
);

it.concurrent(
  'never calls a job unsent once it has seen it, whatever the journal said',
  async () => {
    const { agent, spooler } = await openAgent({ trouble: 'PaperOut' });
    await agent.stop();
    const job = agent.plantEntry({ impressions: 2 });
    const spooled = { id: '1', queue: NAME, document: `${job.name}.pdf`, pages: 2, base64: '' };
    spooler.add(spooled);
    await agent.start();
    await job.shows(0, 'no_paper');

    await agent.stop();
    spooler.remove(spooled);
    await agent.start();

    expect(await job.outcome()).toBe('unknown: The printer no longer knows the job');
  },
);
