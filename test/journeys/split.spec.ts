import { CENTRAL_SERVICES } from '#libs/contracts';
import { stack, useStack } from './demo-stack/stack.js';

useStack(['--split']);

it('runs each service in a process of its own', () => {
  expect(Object.keys(stack.pids)).toEqual(expect.arrayContaining([...CENTRAL_SERVICES]));
});

await import('./demo-stack/sales.scenarios.js');
await import('./demo-stack/crashes.scenarios.js');
