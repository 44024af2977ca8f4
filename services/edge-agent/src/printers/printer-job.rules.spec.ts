import { judgePrinterJob, mayHaveDocument, type PrinterJob } from './printer-job.rules.js';

const unknown = { kind: 'unknown' };
const ended = (impressions: number, evidence: string) => ({ kind: 'ended', impressions, evidence });

it.each<[string, Partial<PrinterJob>, object]>([
  ['pending', {}, { kind: 'printing', impressions: 0 }],
  ['pending-held', { reasons: ['job-data-insufficient'] }, { kind: 'awaiting_document' }],
  ['pending', { reasons: ['job-incoming'] }, { kind: 'awaiting_document' }],
  [
    'processing',
    { reasons: ['job-incoming'], impressions: 1 },
    { kind: 'printing', impressions: 1 },
  ],
  ['processing-stopped', { impressions: 5 }, { kind: 'printing', impressions: 5 }],
  ['completed', { impressions: 5 }, ended(5, 'printer_count')],
  ['completed', { impressions: 0 }, ended(5, 'spooler_word')],
  ['completed', {}, ended(5, 'spooler_word')],
  ['completed', { impressions: 3 }, unknown],
  ['completed', { impressions: 10 }, unknown],
  ['completed', { reasons: ['job-completed-with-errors'] }, unknown],
  ['completed', { reasons: ['queued-in-device'], impressions: 5 }, unknown],
  ['aborted', { impressions: 2 }, ended(2, 'printer_count')],
  ['canceled', { impressions: 5 }, ended(5, 'printer_count')],
  ['aborted', { impressions: 6 }, unknown],
  ['aborted', { impressions: 0 }, unknown],
  ['canceled', {}, unknown],
  ['canceled', { neverStarted: true }, ended(0, 'spooler_word')],
])('judges a job of 5 sides that is %s with %j', (state, change, sighting) => {
  const job = { state, reasons: [], neverStarted: false, spooled: false, ...change };
  expect(judgePrinterJob(job, 5, true)).toMatchObject(sighting);
});

it('takes only a count for a document that may have arrived in part', () => {
  const job = { state: 'completed', reasons: [], neverStarted: false, spooled: false };

  expect(judgePrinterJob(job, 5, false)).toMatchObject(unknown);
  expect(judgePrinterJob({ ...job, impressions: 5 }, 5, false)).toEqual(ended(5, 'printer_count'));
});

it('never takes "not found" for "not printed"', () => {
  expect(judgePrinterJob(undefined, 5, true)).toMatchObject(unknown);
});

it.each<[string, Partial<PrinterJob>, boolean, object]>([
  ['processing', { impressions: 5 }, true, { kind: 'printing', impressions: 0 }],
  ['processing', { reasons: ['job-incoming'] }, true, { kind: 'printing' }],
  ['processing', { reasons: ['job-incoming'] }, false, { kind: 'awaiting_document' }],
  ['completed', { impressions: 5 }, true, ended(5, 'spooler_word')],
  ['completed', { impressions: 5 }, false, ended(5, 'spooler_word')],
  ['completed', {}, true, ended(5, 'spooler_word')],
  ['completed', {}, false, unknown],
  ['completed', { impressions: 3 }, true, unknown],
  ['completed', { impressions: 5, reasons: ['job-completed-with-errors'] }, true, unknown],
  ['completed', { holdup: 'no_paper' }, true, { kind: 'printing', holdup: 'no_paper' }],
  ['completed', { holdup: 'offline' }, true, unknown],
  ['canceled', { impressions: 2 }, true, unknown],
  ['aborted', { impressions: 5 }, true, unknown],
  ['canceled', { neverStarted: true }, true, ended(0, 'spooler_word')],
])(
  'judges a spooled job of 5 sides that is %s with %j, accepted: %s',
  (state, change, accepted, sighting) => {
    const job = { state, reasons: [], neverStarted: false, spooled: true, ...change };
    expect(judgePrinterJob(job, 5, accepted)).toMatchObject(sighting);
  },
);

it.each([
  ['canceled', true, false],
  ['canceled', false, true],
  ['completed', true, true],
  ['pending-held', true, true],
])('a job that is %s, never started: %s, may have a document: %s', (state, neverStarted, may) => {
  expect(mayHaveDocument({ state, neverStarted, reasons: [], spooled: false })).toBe(may);
});
