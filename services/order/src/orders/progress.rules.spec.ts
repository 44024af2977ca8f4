import { PrintStage } from '#libs/contracts';
import { progressOf } from './progress.rules.js';

const round = {
  stage: PrintStage.PRINTING,
  jobsAhead: 0,
  printed: 3,
  cancellable: false,
  reassignable: false,
};

it.each([
  ['no_paper', 'waiting for paper'],
  ['no_toner', 'waiting for toner'],
  ['jam', 'jammed'],
  ['fault', 'has a fault'],
  ['offline', 'is offline'],
  ['maintenance', 'being serviced'],
  ['lacks_paper_size', 'size of paper'],
  ['lacks_colour', 'in colour'],
  ['lacks_duplex', 'both sides'],
  ['door_open', 'needs attention'],
])('the holdup %s reads "%s"', (holdup, words) => {
  expect(progressOf({ ...round, holdup }, 0)).toEqual({
    progress: { ...round, holdup },
    holdupMessage: expect.stringContaining(words),
  });
});

it('adds the sides of earlier rounds', () => {
  expect(progressOf(round, 4)).toEqual({ progress: { ...round, printed: 7 } });
});

it.each([undefined, { ...round, stage: 99 }])('shows nothing for %j', (progress) => {
  expect(progressOf(progress, 0)).toEqual({});
});
