import { judgeState } from './ipp-status.rules.js';
import { StandingWarnings } from './standing-warnings.js';

const EMPTY = 'media-empty-warning';

it.each([
  ['a spare tray that was empty before', [EMPTY], 'processing', [EMPTY], 'ready'],
  ['a tray that has run out', ['none'], 'processing', [EMPTY], 'no_paper'],
  ['the last tray', [EMPTY], 'processing', [EMPTY, 'media-needed'], 'no_paper'],
  ['a printer that has stopped', [EMPTY], 'stopped', [EMPTY], 'no_paper'],
  ['a jam beside the empty tray', [EMPTY], 'processing', [EMPTY, 'media-jam-warning'], 'jam'],
])('judges %s', (_case, whenIdle, state, reasons, condition) => {
  const { leaveOut } = new StandingWarnings();
  leaveOut({ state: 'idle', reasons: whenIdle });

  expect(judgeState(leaveOut({ state, reasons, acceptsJobs: true })).condition).toBe(condition);
});
