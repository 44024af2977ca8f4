import { type IppFacts, judgeDirectPrinter } from './ipp-status.rules.js';

const healthy: IppFacts = {
  state: 'idle',
  reasons: ['none'],
  acceptsJobs: true,
  formats: ['application/pdf', 'image/urf'],
  operations: ['Print-Job', 'Create-Job', 'Send-Document', 'Get-Job-Attributes'],
  media: ['na_letter_8.5x11in', 'iso_a4_210x297mm'],
  sides: ['one-sided'],
  colour: false,
  supplies: [],
  markers: [],
};

it.each<[Partial<IppFacts>, string, boolean]>([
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
  expect(judgeDirectPrinter({ ...healthy, ...change })).toMatchObject({ condition, idle });
});
