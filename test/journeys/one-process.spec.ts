import { stack, useStack } from './demo-stack/stack.js';

useStack();

it('runs the services in one process', () => {
  expect(Object.keys(stack.pids)).toContain('fleet');
});

await import('./demo-stack/sales.scenarios.js');
await import('./demo-stack/before-payment.scenarios.js');
