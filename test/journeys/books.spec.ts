import { START_TIMEOUT_MS } from '#test/stack';

// One day's business on one whole stack. Each part goes on from the one before.

jest.setTimeout(START_TIMEOUT_MS);

await import('./books/clean-day.scenarios.js');
await import('./books/planted-differences.scenarios.js');
await import('./books/other-days.scenarios.js');
