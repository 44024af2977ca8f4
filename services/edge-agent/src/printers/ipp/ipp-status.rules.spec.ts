import { MAX_DETAIL_LENGTH } from '#libs/contracts';
import { type IppFacts, judgeCupsQueue, judgeDirectPrinter } from './ipp-status.rules.js';

const healthy: IppFacts = {
  state: 'idle',
  reasons: ['none'],
  acceptsJobs: true,
  formats: ['application/pdf', 'image/urf'],
  operations: ['Print-Job', 'Create-Job', 'Send-Document', 'Get-Job-Attributes'],
  media: ['na_letter_8.5x11in', 'iso_a4_210x297mm'],
  sides: ['one-sided'],
  colour: false,
  colourModes: ['monochrome'],
  scalings: [],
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

it.each<[Partial<IppFacts>, object | undefined]>([
  [{}, { papers: ['A4'], colour: false, duplex: false }],
  [
    { media: ['iso_a4_210x297mm', 'iso_a3_297x420mm'] },
    { papers: ['A3', 'A4'], colour: false, duplex: false },
  ],
  [
    { colour: true, colourModes: ['color'] },
    { papers: ['A4'], colour: true, duplex: false },
  ],
  [{ colour: true }, { papers: ['A4'], colour: false, duplex: false }],
  [{ media: [] }, undefined],
  [{ colour: undefined }, undefined],
])('reads the capabilities of a printer with %j', (change, capabilities) => {
  expect(judgeDirectPrinter({ ...healthy, ...change }).capabilities).toEqual(capabilities);
});

it('gives a level only where the printer knows one', () => {
  const markers = [{ name: 'Black', level: 40 }, { name: 'Drum', level: -3 }, { name: 'Waste' }];
  const supplies = [
    { name: 'Toner', fields: 'index=1;maxcapacity=2000;level=500;' },
    { fields: 'type=wasteToner;maxcapacity=-2;level=-2;' },
  ];

  expect(judgeDirectPrinter({ ...healthy, markers }).supplies).toEqual([
    { name: 'Black', percent: 40 },
    { name: 'Drum' },
    { name: 'Waste' },
  ]);
  expect(judgeDirectPrinter({ ...healthy, markers, supplies }).supplies).toEqual([
    { name: 'Toner', percent: 25 },
    { name: 'wasteToner' },
  ]);
});

describe('a CUPS queue', () => {
  const address = { server: 'localhost:631', queue: 'front' };
  const queue = { ...healthy, errorPolicy: 'abort-job' };
  const empty = { reasons: ['media-empty-error'] };

  it.each<[string, Partial<IppFacts>, IppFacts | 'silent' | undefined, string]>([
    ['forgets the trouble of its last job', empty, undefined, 'ready'],
    [
      'tells the trouble of its present job',
      { ...empty, state: 'processing' },
      undefined,
      'no_paper',
    ],
    [
      'cannot reach its printer',
      { state: 'processing', reasons: ['connecting-to-device'] },
      undefined,
      'offline',
    ],
    ['is paused', { state: 'stopped' }, healthy, 'fault'],
    ['has a printer with no paper', {}, { ...healthy, ...empty }, 'no_paper'],
    ['has a silent printer', {}, 'silent', 'offline'],
    ['would resume a job', { errorPolicy: 'stop-printer' }, healthy, 'unsupported'],
    ['is none', { errorPolicy: undefined }, undefined, 'unsupported'],
  ])('that %s', (_case, change, device, condition) => {
    expect(judgeCupsQueue(address, { ...queue, ...change }, device).condition).toBe(condition);
  });

  it('never has half a command as its advice', () => {
    const long = { ...address, queue: 'q'.repeat(127) };
    const { detail } = judgeCupsQueue(long, { ...queue, errorPolicy: 'retry-job' });
    expect(detail).toMatch(/lpadmin -p QUEUE -o printer-error-policy=abort-job$/);
    expect(detail.length).toBeLessThanOrEqual(MAX_DETAIL_LENGTH);
  });
});
