import { promisify } from 'node:util';
import ipp from '@sealsystems/ipp';
import { eventually } from '#test/eventually';
import { countPages, makePdf } from '#test/pdf';
import { startTestPrinter } from '#test/printer';
import type { TestPrinter } from '#test/printer';
import type { Behaviour } from '../../sandbox/src/printer/behaviour.js';
import { awkwardDir, cleanUp } from './fixtures.js';

async function start(behaviour: Behaviour = {}) {
  const printer = await startTestPrinter(behaviour, awkwardDir());
  cleanUp(() => printer.stop());
  return printer;
}

async function ask({ uri }: TestPrinter, operation: string, message: object) {
  const client = new ipp.Printer(uri);
  const reply = await promisify(client.execute.bind(client))(operation, message);
  expect(reply.statusCode).toBe('successful-ok');
  return reply['job-attributes-tag'];
}

async function print(printer: TestPrinter, data: Buffer, copies = 1): Promise<number> {
  const job = await ask(printer, 'Print-Job', {
    'operation-attributes-tag': { 'document-format': 'application/pdf' },
    'job-attributes-tag': { copies },
    data,
  });
  return job['job-id'];
}

function expectJob(printer: TestPrinter, id: number, state: string, impressions: number) {
  return eventually(async () => {
    const message = { 'operation-attributes-tag': { 'job-id': id } };
    const job = await ask(printer, 'Get-Job-Attributes', message);
    expect([job['job-state'], job['job-impressions-completed']]).toEqual([state, impressions]);
  });
}

describe('the sandbox printer', () => {
  it('keeps one PDF for each job, also when job ids start again after a restart', async () => {
    const printer = await start({ impressionMs: 5 });
    const [first, second] = [await makePdf({ pages: 3 }), await makePdf({ pages: 1 })];

    await expectJob(printer, await print(printer, first, 2), 'completed', 6);
    await printer.pause();
    await printer.resume();
    await expectJob(printer, await print(printer, second), 'completed', 1);

    expect(printer.printed()).toEqual([first, second]);
    expect(await Promise.all(printer.printed().map(countPages))).toEqual([3, 1]);
  });

  it('reports impressions as it goes, and can be made to abort', async () => {
    const printer = await start({ holdAfterImpressions: 2 });
    const id = await print(printer, await makePdf({ pages: 5 }));
    await expectJob(printer, id, 'processing', 2);

    printer.behave({ abortAfterImpressions: 3 });

    await expectJob(printer, id, 'aborted', 3);
    expect(printer.printed()).toHaveLength(1);
  });

  it('aborts half a document and keeps nothing', async () => {
    const printer = await start();
    const pdf = await makePdf({ pages: 5 });

    await expectJob(printer, await print(printer, pdf.subarray(0, -200)), 'aborted', 0);
    expect(printer.printed()).toEqual([]);
  });
});
