import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_TICKET } from '#libs/contracts';
import { afterThisTest } from '#test/after-this-test';
import { makePdf } from '#test/pdf';
import { startTestPrinter } from '#test/printer';
import { tempDir } from '#test/temp';
import { tapPrinter } from '../../../test/printing/printer-tap.js';
import { IppPrinter } from '../src/printers/ipp/ipp-printer.js';
import { openBench } from './bench.js';

export async function open(behaviour = {}, environment = {}) {
  const printer = await startTestPrinter(behaviour);
  const tap = await tapPrinter(printer.uri);
  afterThisTest(printer.stop);
  afterThisTest(tap.close);
  return { printer, tap, agent: openBench(tap.uri, environment) };
}

/** What the agent that a folder was copied from does. */
export async function printAsTwin(uri: string, name: string, pages: number) {
  const file = join(tempDir(), 'job.pdf');
  writeFileSync(file, await makePdf({ pages }));
  const twin = new IppPrinter({ uri }, 100);
  await twin.send({ name, id: await twin.createJob(name, DEFAULT_TICKET) }, { file });
}
