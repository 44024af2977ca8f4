import { judgeFit } from './fit.rules.js';

it.each([
  [100, false, undefined],
  [100, true, undefined],
  [99, false, { landscape: false, pagesWide: 1 }],
  [99, true, { landscape: true, pagesWide: 1 }],
  [80, false, { landscape: false, pagesWide: 1 }],
  [79, false, { landscape: true, pagesWide: 1 }],
  [27, false, { landscape: true, pagesWide: 1 }],
  [26, false, { landscape: true, pagesWide: 2 }],
  [40, true, { landscape: true, pagesWide: 1 }],
  [39, true, { landscape: true, pagesWide: 2 }],
  [10, false, { landscape: true }],
])('a sheet that fits at %d percent, landscape %s, gets %j', (percent, landscape, fit) => {
  expect(judgeFit({ percent, marginsPt: 108, landscape })).toEqual(fit);
});
