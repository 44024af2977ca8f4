import { judgePrinterJob, mayHaveDocument, type PrinterJob } from './printer-job.rules.js';

const FIVE = { impressions: 5, ticket: { duplex: false }, blankPages: [] };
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
  expect(judgePrinterJob(job, FIVE, true)).toMatchObject(sighting);
});

it('takes only a count for a document that may have arrived in part', () => {
  const job = { state: 'completed', reasons: [], neverStarted: false, spooled: false };

  expect(judgePrinterJob(job, FIVE, false)).toMatchObject(unknown);
  expect(judgePrinterJob({ ...job, impressions: 5 }, FIVE, false)).toEqual(
    ended(5, 'printer_count'),
  );
});

it('never takes "not found" for "not printed"', () => {
  expect(judgePrinterJob(undefined, FIVE, true)).toMatchObject(unknown);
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
    expect(judgePrinterJob(job, FIVE, accepted)).toMatchObject(sighting);
  },
);

it.each<[string, number, Partial<PrinterJob>, boolean, object]>([
  ['processing', 5, {}, true, { kind: 'printing', impressions: 3 }],
  ['completed', 6, {}, true, ended(6, 'printer_count')],
  ['completed', 7, {}, true, ended(6, 'printer_count')],
  ['completed', 8, {}, true, ended(6, 'printer_count')],
  ['completed', 0, {}, true, ended(6, 'spooler_word')],
  ['completed', 5, {}, true, unknown],
  ['completed', 9, {}, true, unknown],
  ['completed', 7, {}, false, ended(6, 'printer_count')],
  ['completed', 6, {}, false, unknown],
  ['completed', 6, { reasons: ['job-completed-with-errors'] }, true, unknown],
  ['completed', 8, { spooled: true }, true, ended(6, 'spooler_word')],
  ['completed', 6, { spooled: true }, false, unknown],
  ['aborted', 1, {}, true, ended(0, 'printer_count')],
  ['aborted', 4, {}, true, ended(3, 'printer_count')],
  ['aborted', 5, {}, true, { reason: expect.stringContaining('3 or 5 printed sides') }],
  ['aborted', 9, {}, true, unknown],
])(
  'judges two copies of 3 sides, two-sided, %s at a count of %d with %j, accepted: %s',
  (state, impressions, change, accepted, sighting) => {
    const layout = { impressions: 6, ticket: { duplex: true }, blankPages: [4] };
    const job = { state, impressions, reasons: [], neverStarted: false, spooled: false, ...change };
    expect(judgePrinterJob(job, layout, accepted)).toMatchObject(sighting);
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
