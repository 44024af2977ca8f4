import 'reflect-metadata';
import { dirname } from 'node:path';
import { execa } from 'execa';
import { PrinterCondition, PrinterDriver } from '#libs/contracts';
import { loadSettings } from '#libs/runtime';
import { afterThisTest } from '#test/after-this-test';
import { startTestCups } from '#test/cups';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { FULL_TICKET } from '#test/print-file';
import { startTestPrinter } from '#test/printer';
import { findProgram } from '../../../cli/src/system/programs.js';
import { DriverSettings, findQueues, inspectQueue } from '../src/printers/survey.js';
import { openBench } from './bench.js';

/** A printer with no PDF interpreter, and a CUPS server of its own. */
async function open(behaviour = {}) {
  const [cups, printer] = await Promise.all([
    startTestCups(),
    startTestPrinter(behaviour, undefined, { rasterOnly: true }),
  ]);
  afterThisTest(printer.stop);
  afterThisTest(cups.stop);
  return { cups, printer };
}

async function openAgent(behaviour = {}, environment = {}) {
  const { cups, printer } = await open(behaviour);
  const agent = openBench(await cups.addQueue('前台', printer.uri), environment);
  await agent.start();
  return { cups, printer, agent };
}

it.concurrent('leads from a printer without PDF to a queue that is fit to use', async () => {
  const { cups, printer } = await open();
  const settings = loadSettings(DriverSettings, { CUPS_SERVER: cups.server });
  const inspect = (address: string) => inspectQueue(address, settings);
  expect(await findQueues(settings, 'linux')).toEqual([]);
  expect(await inspect(printer.uri)).toMatchObject({
    condition: PrinterCondition.NO_PDF,
    detail: expect.stringContaining('Make a CUPS queue'),
  });

  const name = '前台$(x);[1]';
  const address = await cups.addQueue(name, printer.uri, 'retry-job');
  expect(await findQueues(settings, 'linux')).toEqual([{ name, address }]);
  const { condition, detail } = await inspect(address);
  expect(condition).toBe(PrinterCondition.UNSUPPORTED);

  const PATH = `${dirname(findProgram('lpadmin'))}:${process.env.PATH}`;
  await execa(detail.split('Run: ')[1], { shell: true, env: { PATH } });
  await eventually(async () =>
    expect(await inspect(address)).toEqual({
      driver: PrinterDriver.CUPS,
      condition: PrinterCondition.READY,
      capabilities: { papers: ['A3', 'A4'], colour: true, duplex: true },
      supplies: expect.arrayContaining([{ name: 'Black Ink', percent: 75 }]),
    }),
  );

  expect(await inspect(`ipp://${cups.server}/printers/${name}`)).toMatchObject({
    condition: PrinterCondition.UNSUPPORTED,
    detail: expect.stringContaining('This is a CUPS queue'),
  });
  expect((await inspect(`cups://${cups.server}/gone`)).detail).toMatch('no queue of this name');
  await cups.lpadmin('-p', 'raw', '-E', '-v', printer.uri, '-o', 'printer-error-policy=abort-job');
  expect((await inspect(`cups://${cups.server}/raw`)).condition).toBe(PrinterCondition.NO_PDF);

  await printer.pause();
  expect((await inspect(address)).condition).toBe(PrinterCondition.OFFLINE);
});

it.concurrent('finds no queues where no server listens', async () => {
  const settings = loadSettings(DriverSettings, { CUPS_SERVER: `localhost:${await freePort()}` });
  expect(await findQueues(settings, 'linux')).toEqual([]);
});

it.concurrent('waits for paper through a restart, prints one copy, and keeps no file', async () => {
  const { cups, printer, agent } = await openAgent({ emptyAfterImpressions: 0 });
  await cups.lpadmin('-p', '前台', '-o', 'copies-default=2', '-o', 'number-up-default=2');
  await cups.lpadmin(
    '-p',
    '前台',
    '-o',
    'ColorModel=RGB',
    '-o',
    'sides-default=two-sided-long-edge',
  );
  const job = await agent.centre.order(3);

  await job.shows(0, 'no_paper');
  expect([job.outcomes, cups.documents().length]).toEqual([[], 1]);
  await agent.stop();
  await agent.start();
  printer.behave({});

  expect(await job.outcome()).toBe('ended: 3 by spooler_word');
  expect([printer.printed().length, printer.impressions()]).toEqual([1, 3]);
  expect(printer.tickets()).toMatchObject([{ sides: 'one-sided', colourMode: 'monochrome' }]);
  expect(cups.documents()).toEqual([]);
  await agent.centre.hears('ready');
  await agent.isTidy();
});

it.concurrent('passes a ticket on, but none that the printer has since lost', async () => {
  const { cups, printer, agent } = await openAgent();
  await cups.lpadmin('-p', '前台', '-o', 'print-scaling-default=fit');

  const job = await agent.centre.order(2, { ticket: FULL_TICKET, blankPages: [2] });

  expect(await job.outcome()).toBe('ended: 2 by spooler_word');
  // The first page's header has its pixels: 50 to an inch of A3, with 24 bits each.
  const header = [376, 380, 392].map((at) => printer.printed()[0].readUInt32BE(at));
  expect([header, printer.impressions()]).toEqual([[585, 827, 24], 3]);
  expect(printer.tickets()).toMatchObject([
    {
      copies: 1,
      media: expect.stringContaining('x-dimension=29700 y-dimension=42000'),
      sides: 'two-sided-long-edge',
      colourMode: 'color',
    },
  ]);

  await printer.refit({ duplex: false });
  const next = await agent.centre.order(2, { ticket: FULL_TICKET });
  expect(await next.outcome()).toBe('notSent: The printer does not offer to print on both sides');
  expect(printer.printed()).toHaveLength(1);
});

it.concurrent('does not take its count for a job that the printer gave up', async () => {
  const { cups, printer, agent } = await openAgent({ abortAfterImpressions: 2 });

  const job = await agent.centre.order(3);

  expect(await job.outcome()).toMatch(/^unknown: The spooler calls the job/);
  expect([printer.printed().length, printer.impressions(), cups.documents()]).toEqual([1, 2, []]);
});

it.concurrent(
  'does not believe it of a job that the printer lost when it was switched off',
  async () => {
    const { printer, agent } = await openAgent({ jamAfterImpressions: 1 });
    const job = await agent.centre.order(3);
    await job.shows(0, 'jam');

    await printer.resume();

    expect(await job.outcome()).toMatch(/^unknown: The spooler calls the job/);
    expect(printer.impressions()).toBe(1);
  },
);

it.concurrent('stops a job that has begun, and cannot say what came out', async () => {
  const { cups, printer, agent } = await openAgent({ jamAfterImpressions: 1 });
  const job = await agent.centre.order(2);
  await job.shows(0, 'jam');

  job.stop();

  expect(await job.outcome()).toMatch(/^unknown: The spooler calls the job canceled/);
  expect([printer.impressions(), cups.documents()]).toEqual([1, []]);
});

it.concurrent('stops a job that provably never began', async () => {
  const { cups, printer, agent } = await openAgent();
  await cups.lpadmin('-p', '前台', '-o', 'job-hold-until-default=indefinite');
  const job = await agent.centre.order(2);
  await job.shows(0, 'fault');

  job.stop();

  expect(await job.outcome()).toBe('ended: 0 by spooler_word');
  expect([printer.printed(), cups.documents()]).toEqual([[], []]);
});
