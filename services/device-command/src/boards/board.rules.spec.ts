import fc from 'fast-check';
import {
  afterReport,
  afterStoppage,
  BOARD_STATES,
  type BoardFacts,
  isOnline,
  isSignOfLife,
  type Report,
} from './board.rules.js';

const SILENCE_MS = 90_000;
const at = (seconds: number) => new Date(seconds * 1000);
const blank: BoardFacts = {
  heardAt: null,
  willAt: null,
  silentAt: null,
  journal: null,
  journalAt: null,
  model: null,
  firmware: null,
  helloAt: null,
  state: null,
  stateAt: null,
  coinsOut: null,
  coinsIn: null,
};
const hello: Report = { t: 'hello', journal: 'j1', model: 'm', fw: '1' };
const status: Report = { t: 'status', journal: 'j1', state: 'ready', out: 1, cash: 2 };
const will: Report = { t: 'offline' };

type Timed = readonly [Report, number];
const replay = (reports: readonly Timed[]) =>
  reports.reduce<BoardFacts>(
    (board, [report, seconds]) => ({ ...board, ...afterReport(board, report, at(seconds)) }),
    blank,
  );

describe('presence', () => {
  // prettier-ignore
  it.each<[string, Timed[], number, boolean]>([
    ['never heard from', [], 0, false],
    ['after hello', [[hello, 0]], 1, true],
    ['after a status alone', [[status, 0]], 1, true],
    ['after its will', [[hello, 0], [will, 1]], 2, false],
    ['when an earlier will is handled after hello', [[hello, 1], [will, 0]], 2, true],
    ['when an earlier hello is handled after its will', [[will, 1], [hello, 0]], 2, false],
    ['when it speaks after a will', [[hello, 0], [will, 1], [status, 2]], 3, true],
    ['just within the silence limit', [[hello, 0]], 89, true],
    ['at the silence limit', [[hello, 0]], 90, false],
  ])('%s', (_name, reports, now, online) => {
    expect(isOnline(replay(reports), at(now), SILENCE_MS)).toBe(online);
  });

  it('needs a journal', () => {
    expect(isOnline({ ...blank, heardAt: at(0) }, at(1), SILENCE_MS)).toBe(false);
  });

  it.each([
    ['a subscription outweighs a will', true, 1_010, 0, true],
    ['no subscription confirms a will', false, 1_010, 0, false],
    ['a subscription does not outweigh silence', true, 2_000, 0, false],
    ['silence does not count while nobody listened', true, 2_000, 1_990, true],
    ['a new bridge alone proves nothing', false, 2_000, 1_990, false],
  ])('%s', (_name, subscribed, sentAt, since, alive) => {
    const board = { ...replay([[hello, 1_000]]), willAt: at(1_001) };
    const probe = { subscribed, sentAt: at(sentAt), listeningSince: at(since) };
    expect(isSignOfLife(board, probe, SILENCE_MS)).toBe(alive);
  });
});

describe('what is known of a board', () => {
  it('depends on when reports were received, not on the order or number of their copies', () => {
    const journal = fc.constantFrom('j1', 'j2', 'j3');
    const state = fc.constantFrom(...BOARD_STATES);
    const report = fc.oneof(
      fc.record({ t: fc.constant('hello'), journal, model: fc.string(), fw: fc.string() }),
      fc.record({ t: fc.constant('status'), journal, state, out: fc.nat(), cash: fc.nat() }),
      fc.constant(will),
    );
    const histories = fc.array(report).chain((reports) => {
      const timed = reports.map((one, seconds): Timed => [one, seconds]);
      const copies = fc.shuffledSubarray([...timed, ...timed], { minLength: timed.length * 2 });
      return fc.tuple(fc.constant(timed), copies);
    });
    fc.assert(
      fc.property(histories, ([timed, copies]) => {
        expect(replay(copies)).toEqual(replay(timed));
      }),
      { seed: 1 },
    );
  });

  it('takes a stoppage from a receipt unless a later status has overtaken it', () => {
    const board = replay([[status, 10]]);
    expect(afterStoppage(board, 'jam', at(11))).toEqual({ state: 'jam', stateAt: at(11) });
    expect(afterStoppage(board, 'jam', at(9))).toEqual({});
  });
});
