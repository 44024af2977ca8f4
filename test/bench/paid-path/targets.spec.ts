import { judge } from './targets.js';

/** A contender's orders a second, and its median latency, in each round. */
const rounds = (rates: number[], latenciesMs: number[] = []) => ({
  bursts: rates.map((rate) => ({ orders: rate * 2, seconds: 2, cpuMs: {}, cpuUntilIdleMs: {} })),
  latenciesMs: latenciesMs.map((ms) => [1, ms, 1_000]),
});

const judgeRace = (results: Record<string, ReturnType<typeof rounds>>) =>
  judge({ race: new Map(Object.entries(results)), oldOrders: 200_000 });

const met = (verdicts: { met: boolean }[]) => verdicts.map((verdict) => verdict.met);

describe("the benchmark's verdicts", () => {
  it.each([
    [150, 15, [true, true]],
    [149, 15, [false, true]],
    [150, 15.1, [true, false]],
  ])('holds %d orders a second and %d ms against 100 and 10 for DBOS', (rate, ms, expected) => {
    const verdicts = judgeRace({ scanvend: rounds([rate], [ms]), dbos: rounds([100], [10]) });
    expect(met(verdicts)).toEqual(expected);
  });

  it.each([
    [80, 12, [true, true]],
    [200, 5, [true, true]],
    [79, 12.1, [false, false]],
  ])('holds %d and %d ms with old orders against 100 and 10 without', (rate, ms, expected) => {
    const verdicts = judgeRace({ aged: rounds([rate], [ms]), scanvend: rounds([100], [10]) });
    expect(met(verdicts)).toEqual(expected);
  });

  it('compares within each round, so that one lucky turn decides nothing', () => {
    const [verdict] = judgeRace({ scanvend: rounds([70, 140, 300]), dbos: rounds([50, 100, 60]) });
    expect(verdict).toMatchObject({ figure: '1.40 × (140.0 and 60.0/s)', met: false });
  });

  it('says nothing of what was not measured', () => {
    expect(judgeRace({ scanvend: rounds([100], [10]), bare: rounds([400], [5]) })).toEqual([]);
  });

  it.each([
    [60, 60, true],
    [60.1, 2, false],
    [2, 60.1, false],
  ])('judges boards back in %d s and agents in %d s', (boardsSeconds, agentsSeconds, expected) => {
    const crowd = { boards: 2_000, agents: 200, orders: 400, cpuMs: {} };
    const reconnect = { ...crowd, boardsSeconds, agentsSeconds };
    expect(met(judge({ reconnect, oldOrders: 0 }))).toEqual([expected]);
  });

  it.each([
    ['a rise that ends', [100, 200, 300, 300, 300, 300, 300, 300, 300], 300, true],
    ['the teeth of collections', [300, 300, 300, 250, 300, 350, 300, 400, 250], 400, true],
    ['a steady rise', [300, 310, 320, 330, 340, 350, 360, 370, 380], 380, false],
    ['a peak between samples', [300, 300, 300, 300, 300, 300, 300, 300, 300], 500, false],
  ])('judges memory with %s', (_name, residentMb, peakMb, expected) => {
    const memory = { orders: 5_000, residentMb, peakMb };
    expect(met(judge({ memory, oldOrders: 0 }))).toEqual([expected]);
  });
});
