import { judgePrinter, type PrinterFacts } from './printer.rules.js';

const healthy: PrinterFacts = {
  state: 'idle',
  reasons: ['none'],
  acceptsJobs: true,
  formats: ['application/pdf', 'image/urf'],
  operations: ['Print-Job', 'Create-Job', 'Send-Document', 'Get-Job-Attributes'],
};

it.each<[Partial<PrinterFacts>, string, boolean]>([
  [{}, 'ready', true],
  [{ state: 'processing' }, 'ready', false],
  [{ formats: ['image/pwg-raster'] }, 'no_pdf', true],
  [{ operations: ['Print-Job', 'Get-Job-Attributes'] }, 'unsupported', true],
  [{ reasons: ['media-empty-warning', 'toner-low'] }, 'ready', true],
  [{ reasons: ['media-empty-report'], state: 'processing' }, 'ready', false],
  [{ reasons: ['media-empty-warning'], state: 'processing' }, 'no_paper', false],
  [{ reasons: ['media-needed'] }, 'no_paper', true],
  [{ reasons: ['media-jam-error'], state: 'stopped' }, 'jam', false],
  [{ reasons: ['marker-supply-empty-error'] }, 'no_toner', true],
  [{ reasons: ['cover-open'] }, 'fault', true],
  [{ reasons: ['fuser-over-temp-error'] }, 'fault', true],
  [{ state: 'stopped' }, 'fault', false],
  [{ acceptsJobs: false }, 'fault', true],
])('calls a printer with %j %s', (change, condition, idle) => {
  expect(judgePrinter({ ...healthy, ...change })).toEqual({ condition, idle });
});
